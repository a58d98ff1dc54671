# yaml-language-server: $schema=../../suite.schema.json
# Answers that a program can grade need no judge.
name: Arithmetic
dataset: sums.csv
template: |-
  {question}
  Work it out, then end your reply with the answer as a number.
models:
  - openai/gpt-5-mini
  - openai/gpt-5-nano
scorers:
  - number
trials: 2
segments:
  - skill
budgetUsd: 1

# yaml-language-server: $schema=../../suite.schema.json
# Does a persona that spells out the routing rules beat a one-line persona, and on which tickets?
name: Ticket triage
dataset:
  file: tickets.csv
  expectedColumn: queue
agents:
  - name: Brief
    systemPrompt: You route customer support tickets.
  - name: With rules
    systemPromptFile: rules.md
models:
  - openai/gpt-5-mini
template: |-
  Route this ticket to one queue: billing, access, bug or feature.
  Reply with the queue's name alone.

  {ticket}
scorers:
  - kind: exact
    match: { ignoreCase: true }
segments:
  - difficulty
  - channel
budgetUsd: 1

// What is done with results. The parts share one Assay, since starting one costs more than most of them do.
import './analysis/summaries.ts';
import './analysis/finding-results.ts';
import './analysis/comparisons.ts';
import './analysis/baselines.ts';
import './analysis/rescoring.ts';
import './analysis/reviews.ts';

// Agents of every kind. The parts share one Assay, since starting one costs more than most of them do.
import './agents/tools.ts';
import './agents/conversations.ts';
import './agents/http-agents.ts';
import './agents/saving.ts';

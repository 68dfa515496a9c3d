"""The staygraph command: a thin skin over kg.Graph. Heavy imports stay inside the commands."""

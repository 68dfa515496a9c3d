"""From a traveller's words to constraints on the graph, and ranked hits."""

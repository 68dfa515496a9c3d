"""Running a trained network: its inputs, its outputs and their decoding."""

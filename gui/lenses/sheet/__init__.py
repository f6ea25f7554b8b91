"""What a lens draws on: plots and text."""

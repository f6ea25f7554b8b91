"""Opening, saving, exporting and recovering, with their questions to the user."""

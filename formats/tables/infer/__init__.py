"""What a Table leaves unsaid: its header, its label, and which columns are features."""

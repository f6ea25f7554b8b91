"""What is drawn, as arrays: charts, fields and contours."""

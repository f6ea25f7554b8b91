from formats.scoring import predict_file, summary_of
from formats.tables import GUESSED
from solver.monitor import Monitor


def score_file(model, path):
    """What the window does with a file to score: the predictions as text, and the summary."""
    predictions = predict_file(model, path, GUESSED, Monitor())
    return predictions.texts, summary_of(predictions, path)

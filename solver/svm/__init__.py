"""Each type of SVM as the one QP: training, its certificate, and the Model and Solution that result."""

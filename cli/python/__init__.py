"""The child process behind `svmlab.fit` and `svmlab.show`. Its requests are in `svmlab/_messages.py`."""

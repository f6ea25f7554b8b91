import os

from svmlab import limit_blas_threads

os.environ["QT_QPA_PLATFORM"] = "offscreen"
limit_blas_threads()

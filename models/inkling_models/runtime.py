"""The one way that an exported network is opened."""

from pathlib import Path

import onnxruntime

from inkling_models.errors import InputError


def open_network(path: Path) -> onnxruntime.InferenceSession:
    """Open an ONNX file to run on the caller's thread: calls this short lose by sharing out."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    if not path.is_file():
        raise InputError(f"{path}: no such model file")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise InputError(f"{path}: not an ONNX model") from error

"""Labels, and the files that hold them."""

from bioenv.labels.files import labels_as_csv, read_labels, write_labels
from bioenv.labels.header import OtherTableError
from bioenv.labels.items import EXAMPLES
from bioenv.labels.labels import Labels

__all__ = ["EXAMPLES", "Labels", "OtherTableError", "labels_as_csv", "read_labels", "write_labels"]

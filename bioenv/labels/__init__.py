"""Labels, and the files that hold them."""

from bioenv.labels.files import labels_as_csv, read_labels, write_labels
from bioenv.labels.items import EXAMPLES
from bioenv.labels.labels import Labels

__all__ = ["EXAMPLES", "Labels", "labels_as_csv", "read_labels", "write_labels"]

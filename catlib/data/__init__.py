"""What people did, and the parameters that long searches found."""

from catlib.data.files import table
from catlib.data.fitted import stored_fit
from catlib.data.published import nosofsky1994

__all__ = ["nosofsky1994", "stored_fit", "table"]

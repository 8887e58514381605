"""The sources' numbered passages, and the check of every quotation against them."""

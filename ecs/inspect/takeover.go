package inspect

// TookOver reports whether the App goes on with a world that other code has made, as
// after a reload that keeps the world. Its plain data then names that code's classes.
func (h *Host) TookOver() bool { return h.core().TookOver() }

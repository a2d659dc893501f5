package recording

// Keeping reports whether the file of [Recorder.Keep] is still being written.
func (r *Recorder) Keeping() bool { return isOpen(r.kept) }

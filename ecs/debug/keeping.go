package debug

// Keeping reports whether the file of [Timeline.Keep] is up to date. It is not once
// it has met its limit or a full disk.
func (t *Timeline) Keeping() bool { return t.debugger.Recorder.Keeping() }

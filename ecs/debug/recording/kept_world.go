package recording

import "fmt"

// This file deals with a run that has kept its world across a reload. No replay
// from the start can repeat such a run, since a recording names only one code.

// checkRepeatable refuses to begin a file that could not be verified.
func (r *Recorder) checkRepeatable() error {
	if frame, kept := r.history.KeptWorldAt(); kept {
		return fmt.Errorf("this run has kept its world across a reload in frame %d, so no recording could repeat it. Restart it, or reload with a replay", frame)
	}
	return nil
}

// BeforeCodeChange ends the user's recording, which verifies up to there. The kept
// run goes on under the new origin, so that no frame or edit is lost.
func (r *Recorder) BeforeCodeChange(origin Origin) {
	frame := r.history.Position().Frame
	if w := r.recorded; isOpen(w) {
		w.finish()
		w.addLine("caveat %q", fmt.Sprintf("it ends before its run did, which kept its world across a reload in frame %d", frame))
		w.flush()
		w.close(nil)
		r.history.Warn(fmt.Sprintf("the recording %s ends here, since a replay cannot repeat a reload that keeps the world", w.path))
	}
	r.origin = origin
	r.write(func(w *writer) {
		w.addReload(origin)
		w.addLine("caveat %q", fmt.Sprintf("its run kept its world across a reload in frame %d. Here the new code runs from the start, so the world may differ", frame))
	})
}

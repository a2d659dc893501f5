package recording

import (
	"cmp"
	"context"
	"fmt"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxFingerprintedEntities is the size of world up to which a hash after every system takes little time.
const maxFingerprintedEntities = 2000

// Share writes a file that stands alone: the present future, a script's files, and
// a bookmark at the timeline's position.
func (r *Recorder) Share(ctx context.Context, path string, bookmark Bookmark) error {
	switch {
	case len(bookmark.Note) > maxTextBytes:
		return fmt.Errorf("a note may have at most %d bytes, and this one has %d", maxTextBytes, len(bookmark.Note))
	case len(bookmark.Stops) > maxStops:
		return fmt.Errorf("a shared file may have at most %d stops. Delete some", maxStops)
	}
	if err := cmp.Or(r.checkRepeatable(), userfile.Check(path, userfile.Recording)); err != nil {
		return err
	}
	h, origin := r.history, r.origin
	origin.Embedded = origin.Files != nil
	bookmark.Position, bookmark.Row = h.Portable(h.Position()), h.RowIndex()

	whole, err := runToEnd(ctx, h)
	if err != nil {
		return err
	}
	var samples replay.Sampler
	fingerprints := map[int][]byte{}
	hashes, edited, err := pastHashes(ctx, whole, &samples, func(w *inspect.World) {
		at := w.Position()
		// A scan that starts over shows turns again, and they replace what it showed before.
		earlier := fingerprints[at.Frame]
		if before := (at.Turn - 1) * fingerprintDigits; before >= 0 && before <= len(earlier) && samples.Bulk == 0 && w.Count() <= maxFingerprintedEntities {
			fingerprints[at.Frame] = append(earlier[:before], hashOf(w).fingerprint()...)
		}
	})
	if err != nil {
		return err
	}

	d := newDraft(origin, path)
	d.addJournal(h.LiveJournal(), hashes, h.Portable)
	d.addEditHashes(0, edited...)
	for frame := range d.frames {
		if digits := fingerprints[frame]; len(digits) > 0 {
			d.addLine("turns %d %s", frame, digits)
		}
	}
	d.text = appendBookmark(d.text, bookmark)
	switch {
	case d.err != nil:
		return d.err
	case len(d.text) > maxBytes:
		return tooLong(maxBytes)
	}
	return userfile.Write(path, userfile.Recording, d.text)
}

// runToEnd returns a timeline that has run all of h's frames, so that each can get a hash.
// That is h itself, unless it was opened from a recording and has not come to its end.
func runToEnd(ctx context.Context, h *history.History) (*history.History, error) {
	if h.Head().Frame == h.Length() {
		return h, nil
	}
	whole, err := runOnly(ctx, h.FirstBuild(), h.Past().Journal)
	if err != nil {
		return nil, err
	}
	return whole, whole.Seek(ctx, endOf(h.Length()))
}

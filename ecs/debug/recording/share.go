package recording

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// maxFingerprintedEntities is the size of world up to which a hash after every system takes little time.
const maxFingerprintedEntities = 2000

// Share writes a file that stands alone: the present future, the files of a script that
// the run has used, and a bookmark at the timeline's position. It returns the names of those files.
func (r *Recorder) Share(ctx context.Context, path string, bookmark Bookmark) (packed []string, err error) {
	switch {
	case len(bookmark.Note) > maxTextBytes:
		return nil, fmt.Errorf("a note may have at most %d bytes, and this one has %d", maxTextBytes, len(bookmark.Note))
	case len(bookmark.Stops) > maxStops:
		return nil, fmt.Errorf("a shared file may have at most %d stops. Delete some", maxStops)
	}
	if err := cmp.Or(r.checkRepeatable(), userfile.Check(path, userfile.Recording)); err != nil {
		return nil, err
	}
	h, origin := r.history, r.origin
	bookmark.Position, bookmark.Within = h.Portable(h.Position()), h.Within()

	whole, err := runToEnd(ctx, h)
	if err != nil {
		return nil, err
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
		return nil, err
	}
	// Only now has every frame been run, and asked for its prefabs.
	if origin.Files != nil {
		used := usedFiles(origin.Files)
		origin.Files, origin.Embedded, packed = used, true, slices.Sorted(maps.Keys(used))
	}

	d := newDraft(origin, path)
	d.addJournal(h.LiveJournal(), hashes, h.Portable)
	d.addEditHashes(0, edited...)
	for frame := range d.frames {
		if digits := fingerprints[frame]; len(digits) > 0 {
			d.addLine("turns %d %s", frame, digits)
		}
	}
	d.addBookmark(bookmark)
	if err := d.check(maxBytes); err != nil {
		return nil, err
	}
	return packed, userfile.Write(path, userfile.Recording, d.text)
}

func usedFiles(files fs.FS) fstest.MapFS {
	used := fstest.MapFS{}
	eachFile(files, func(name string, data []byte) {
		if userfile.IsUsed(files, name) {
			used[name] = &fstest.MapFile{Data: data}
		}
	})
	return used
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

package recording

import (
	"errors"
	"fmt"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// This file reads the lines that take back or reinterpret what came before them.

// maxCopied keeps a small file of forks and undos from taking hours to read.
const maxCopied = 50_000_000

func (r *reader) spend(on replay.Journal) error {
	r.copied += len(on.Frames) + len(on.Edits)
	if r.copied > maxCopied {
		return fmt.Errorf("its forks, undos and reloads go over more than %d frames, which is the limit", maxCopied)
	}
	return nil
}

func (r *reader) readFork(rest string) error {
	at, rest, err := cutPosition(rest, r.lastFrame())
	if err != nil {
		return err
	}
	cut := replay.Cut{At: at}
	if cut.Edits, err = upTo(len(r.Edits))(rest); err != nil {
		return err
	}
	kept, dropped := r.Before(cut), r.After(cut)
	if n := len(kept.Edits); n > 0 && kept.Edits[n-1].At.Frame > at.Frame || len(dropped.Edits) > 0 && dropped.Edits[0].At.Frame < at.Frame {
		return errors.New("the fork does not fit the edits")
	}
	if err := r.spend(dropped); err != nil {
		return err
	}
	cut.Dropped = dropped.Clone()
	forgotten := max(0, len(r.Cuts)+1-replay.MaxCuts)
	r.Cuts = append(r.Cuts[forgotten:], cut)
	r.cutHashes = append(r.cutHashes[forgotten:], slices.Clone(r.hashes[at.Frame:]))
	r.Journal, r.hashes, r.input = kept, r.hashes[:at.Frame+1], nil
	if at.Turn != replay.EndOfFrame {
		r.hashes[at.Frame] = 0
	}
	r.fingerprints = nil
	r.moveBookmark(at)
	return nil
}

func (r *reader) readUndo(rest string) error {
	last := len(r.Cuts) - 1
	if last < 0 || rest != "" {
		return errors.New("an undo stands alone on its line, after a fork")
	}
	cut := r.Cuts[last]
	if err := r.spend(cut.Dropped); err != nil {
		return err
	}
	r.Journal, r.input = r.Before(cut), nil
	r.Extend(cut.Dropped)
	r.hashes, r.fingerprints = append(r.hashes[:cut.At.Frame], r.cutHashes[last]...), nil
	r.Cuts, r.cutHashes = r.Cuts[:last], r.cutHashes[:last]
	r.moveBookmark(cut.At)
	return nil
}

// readReload begins the header of new code, under which no earlier hash or id holds.
func (r *reader) readReload(rest string) error {
	if rest != "" {
		return errors.New("a reload stands alone on its line")
	}
	err := r.spend(r.Journal)
	for i, cut := range r.Cuts {
		clear(r.cutHashes[i])
		err = r.spend(cut.Dropped)
	}
	clear(r.hashes)
	r.MarkForeign()
	r.former, r.Origin, r.machine, r.fingerprints, r.Caveat = r.Origin, Origin{}, machine{}, nil, ""
	r.inHeader, r.named = true, false
	return err
}

func (r *reader) readCaveat(rest string) (err error) {
	r.Caveat, err = unquoteShort(rest)
	return err
}

package recording

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/internal/replay"
)

// This file deals with a run that has kept its world across a reload. Repeating it takes every
// version of the script that it has run. The file by which a run is resumed holds them. A user's
// recording does not, since it is made to be passed on.
//
//	code {"digest":"9f2c…","entry":"main.ts","files":{"main.ts":"aW1wb3J0…"}}
//	edit 40 end {"op":"reload","code":"9f2c…","first":"71be…"}

// Source returns the script that the origin names.
func (o Origin) Source() replay.Source {
	source := replay.Source{Digest: o.Digest, Entry: o.Entry, Params: o.Params, Files: map[string][]byte{}}
	if o.Files != nil {
		eachFile(o.Files, func(name string, data []byte) { source.Files[name] = data })
	}
	return source
}

// checkRepeatable refuses to begin a file that could not be verified.
func (r *Recorder) checkRepeatable() error {
	if frame, kept := r.history.KeptWorldAt(); kept {
		return fmt.Errorf("this run has kept its world across a reload in frame %d, so no recording could repeat it. Restart it, or reload with a replay", frame)
	}
	return nil
}

// BeforeCodeChange ends the user's recording, which verifies up to there.
func (r *Recorder) BeforeCodeChange(origin Origin) {
	if w := r.recorded; isOpen(w) {
		w.finish()
		w.addLine("caveat %q", fmt.Sprintf("it ends before its run did, which kept its world across a reload in frame %d", r.history.Position().Frame))
		w.flush()
		w.close(nil)
		r.history.Warn(fmt.Sprintf("the recording %s ends here, since a replay cannot repeat a reload that keeps the world", w.path))
	}
	r.origin = origin
}

// cannotRepeat reports whether a replay of the file would go differently from the run.
func (w *writer) cannotRepeat() bool {
	_, keptWorld := w.history.KeptWorldAt()
	return keptWorld && w.codes == nil
}

// addCode writes a version of the script, unless the file has it, and returns its digest.
func (d *draft) addCode(code *replay.Code) string {
	if !d.codes[code.Source.Digest] {
		d.codes[code.Source.Digest] = true
		data, err := json.Marshal(code.Source)
		d.err = cmp.Or(d.err, err)
		d.addLine("code %s", data)
	}
	return code.Source.Digest
}

func (r *reader) readCode(rest string) error {
	var source replay.Source
	if json.Unmarshal([]byte(rest), &source) != nil || source.Digest == "" {
		return errors.New("the code is not whole")
	}
	if r.codes == nil {
		r.codes = map[string]replay.Source{}
	}
	r.codes[source.Digest] = source
	return nil
}

// codeOf returns the code that an edit changes to, still without a Build, or nil.
func (r *reader) codeOf(edit editJSON) (*replay.Code, error) {
	if edit.Code == "" {
		return nil, nil
	}
	source, known := r.codes[edit.Code]
	first, firstKnown := r.codes[edit.First]
	if !known || !firstKnown {
		return nil, errors.New("the line with the code of this reload is missing")
	}
	return &replay.Code{Source: source, First: &replay.Code{Source: first}}, nil
}

// setCodesAside makes the recording one of its latest code alone, which anyone can run.
// [Recording.WithAllCode] gives the run as it was.
func (r *Recording) setCodesAside() {
	for _, edit := range slices.Backward(r.Edits) {
		if edit.Code == nil {
			continue
		}
		r.Origin.Digest, r.Origin.Params = edit.Code.Source.Digest, edit.Code.Source.Params
		exact := *r
		*r = *exact.WithoutHashes()
		r.exact = &exact
		r.Caveat = fmt.Sprintf("its run kept its world across a reload in frame %d. Here the latest code runs from the start", edit.At.Frame)
		return
	}
	for _, cut := range r.Cuts {
		if slices.ContainsFunc(cut.Dropped.Edits, func(edit replay.Edit) bool { return edit.Code != nil }) {
			cut.Dropped.MarkForeign()
		}
	}
}

// WithAllCode returns a recording in which each version of the script runs the frames that it
// ran then. It returns r itself if the run has had only one. compile is given each version's files.
func (r *Recording) WithAllCode(compile func(Origin) (replay.Build, error)) (*Recording, error) {
	if r.exact == nil {
		return r, nil
	}
	edits := slices.Clone(r.exact.Edits)
	for _, cut := range r.exact.Cuts {
		edits = append(edits, cut.Dropped.Edits...)
	}
	builds := map[string]replay.Build{}
	for _, edit := range edits {
		for code := edit.Code; code != nil; code = code.First {
			var err error
			if builds[code.Source.Digest] == nil {
				if builds[code.Source.Digest], err = compile(r.originOf(code.Source)); err != nil {
					return nil, err
				}
			}
			code.Build = builds[code.Source.Digest]
		}
	}
	return r.exact, nil
}

func (r *Recording) originOf(source replay.Source) Origin {
	origin, files := r.Origin, fstest.MapFS{}
	for name, data := range source.Files {
		files[name] = &fstest.MapFile{Data: data, Mode: 0o444}
	}
	origin.Digest, origin.Entry, origin.Params, origin.Files = source.Digest, source.Entry, source.Params, files
	return origin
}

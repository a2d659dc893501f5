package host

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// writeLines records which lines of each system have written to each field, and between which frames, for `why`
// and `diff`. All Apps of a program share it, so it covers every frame that any has run.
type writeLines struct {
	mutex    sync.Mutex
	byTarget map[writeTarget][]writeLine
}

// A writeTarget is a system by its label, and a type that it writes.
type writeTarget struct{ system, name string }

// anySystem has the places in which no system's writes are seen.
const anySystem = ""

type writeLine struct {
	// path is the field with a dot at its end, such as "position.x.". It is empty for the whole value.
	path string
	// source is unknown for an object of the script's own, in which later writes are not seen.
	source trace.Source
	frames *frameSpan
}

// A frameSpan reaches from the first frame in which a line has written to the last. Several Apps may widen it at once.
type frameSpan struct{ first, last atomic.Int64 }

func (s *frameSpan) widen(frame int64) {
	for first := s.first.Load(); frame < first; first = s.first.Load() {
		s.first.CompareAndSwap(first, frame)
	}
	for last := s.last.Load(); frame > last; last = s.last.Load() {
		s.last.CompareAndSwap(last, frame)
	}
}

func (s *frameSpan) covers(frame int64) bool {
	return s.first.Load() <= frame && frame <= s.last.Load()
}

// add returns the frames of a line, which are none at first.
func (w *writeLines) add(target writeTarget, path string, source trace.Source) *frameSpan {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	lines := w.byTarget[target]
	if at := slices.IndexFunc(lines, func(line writeLine) bool { return line.path == path && line.source == source }); at >= 0 {
		return lines[at].frames
	}
	frames := &frameSpan{}
	frames.first.Store(math.MaxInt64)
	w.byTarget[target] = append(lines, writeLine{path, source, frames})
	return frames
}

// find returns the lines that may have written to a field in a frame, or to something that holds it
// or is a part of it. It returns nil if there may be others.
func (w *writeLines) find(system, name, field string, frame int) (sources []trace.Source) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := dotted(field)
	for _, line := range slices.Concat(w.byTarget[writeTarget{anySystem, name}], w.byTarget[writeTarget{system, name}]) {
		switch {
		case !strings.HasPrefix(path, line.path) && !strings.HasPrefix(line.path, path):
		case line.source.File == "":
			return nil
		case line.frames.covers(int64(frame)) && !slices.Contains(sources, line.source):
			sources = append(sources, line.source)
		}
	}
	slices.SortFunc(sources, func(a, b trace.Source) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	return sources
}

func dotted(path string) string {
	if path == "" || strings.HasSuffix(path, ".") {
		return path
	}
	return path + "."
}

// A writeSite is an instruction together with the field that it writes.
type writeSite struct {
	frame        goja.StackFrame
	definition   *definition
	prefix, name string
	opaque       bool
}

// writeSites holds the frames of one system's sites that are in writeLines already.
type writeSites struct {
	// recent spares the few sites of a loop from a look in the map.
	recent [4]knownSite
	next   int
	all    map[writeSite]*frameSpan
}

type knownSite struct {
	writeSite
	frames *frameSpan
}

// maxWriteSites bounds the sites of a system that writes under ever new keys.
const maxWriteSites = 1000

// framesOf returns nil for a site that is new.
func (s *writeSites) framesOf(site writeSite) *frameSpan {
	for i := range s.recent {
		if known := &s.recent[i]; known.frame == site.frame && known.writeSite == site {
			return known.frames
		}
	}
	frames := s.all[site]
	if frames != nil {
		s.recent[s.next], s.next = knownSite{site, frames}, (s.next+1)%len(s.recent)
	}
	return frames
}

// noteWrite is told of each write of v to a field of a component or resource. With
// no prefix and no name it is the whole value, and v may be nil.
func (st *store) noteWrite(d *definition, prefix, name string, v goja.Value) {
	st.checkNumber(d, prefix, name, v)
	if name != "" { // Without a name, v may be an item of a list.
		st.checkType(d, fieldPath{prefix, name}, v)
	}
	s := st.turn.system
	if s == nil {
		return
	}
	_, isObject := v.(*goja.Object)
	site := writeSite{st.js.frame(), d, prefix, name, isObject && d.layout == nil}
	if len(s.writeSites.all) >= maxWriteSites {
		site = writeSite{definition: d, opaque: true}
	}
	frames := s.writeSites.framesOf(site)
	if frames == nil {
		frames = st.addWriteSite(s, site)
	}
	frames.widen(int64(st.frame()))
}

func (st *store) addWriteSite(s *system, site writeSite) *frameSpan {
	target, source := writeTarget{anySystem, site.definition.name}, trace.Source{}
	if !site.opaque {
		target.system, source = s.guest.Label(), st.js.program.Locate([]goja.StackFrame{site.frame})
		source.Column = 0
	}
	if s.writeSites.all == nil {
		s.writeSites.all = map[writeSite]*frameSpan{}
	}
	s.writeSites.all[site] = st.writeLines.add(target, dotted(site.prefix+site.name), source)
	return s.writeSites.all[site]
}

// noteUnwatched marks the objects in a value whose writes are not seen: all but the plain
// objects and the lists of primitives that the defaults have in the same place.
func (st *store) noteUnwatched(d *definition, prefix string, data, defaults value.Value) {
	isContainer := func(v value.Value) bool { return v.Kind() == value.List || v.Kind() == value.Object }
	if !isContainer(data) {
		return
	}
	isWatched := data.Kind() == defaults.Kind() && data.Class() == "" && !mirror.IsCollection(data)
	for i := 0; isWatched && i < data.Len(); i++ {
		if data.Kind() == value.List {
			isWatched = !isContainer(data.Index(i))
		} else if name, item := data.Item(i); isContainer(item) {
			inner, _ := defaults.Field(name)
			st.noteUnwatched(d, prefix+name+".", item, inner)
		}
	}
	if !isWatched {
		st.writeLines.add(writeTarget{anySystem, d.name}, prefix, trace.Source{})
	}
}

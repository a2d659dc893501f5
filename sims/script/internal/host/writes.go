package host

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/value"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// writeLines records which lines of each system have written to each field, for `why`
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
}

func (w *writeLines) add(target writeTarget, line writeLine) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if !slices.Contains(w.byTarget[target], line) {
		w.byTarget[target] = append(w.byTarget[target], line)
	}
}

// find returns the lines that have written to a field, or to something that holds it
// or is a part of it. It returns nil if there may be others.
func (w *writeLines) find(system, name, field string) (sources []trace.Source) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	path := dotted(field)
	for _, line := range slices.Concat(w.byTarget[writeTarget{anySystem, name}], w.byTarget[writeTarget{system, name}]) {
		switch {
		case !strings.HasPrefix(path, line.path) && !strings.HasPrefix(line.path, path):
		case line.source.File == "":
			return nil
		case !slices.Contains(sources, line.source):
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

// writeSites holds the sites of one system that are in writeLines already.
type writeSites struct {
	// recent spares the few sites of a loop from a look in the map.
	recent [4]writeSite
	next   int
	all    map[writeSite]bool
}

// maxWriteSites bounds the sites of a system that writes under ever new keys.
const maxWriteSites = 1000

// add reports whether a site is new.
func (s *writeSites) add(site writeSite) bool {
	for i := range s.recent {
		if s.recent[i].frame == site.frame && s.recent[i] == site {
			return false
		}
	}
	s.recent[s.next], s.next = site, (s.next+1)%len(s.recent)
	if s.all[site] {
		return false
	}
	if s.all == nil {
		s.all = map[writeSite]bool{}
	}
	s.all[site] = true
	return true
}

// noteWrite is told of each write of v to a field of a component or resource. With
// no prefix and no name it is the whole value, and v may be nil.
func (st *store) noteWrite(d *definition, prefix, name string, v goja.Value) {
	st.checkNumber(d, prefix, name, v)
	s := st.turn.system
	if s == nil {
		return
	}
	_, isObject := v.(*goja.Object)
	site := writeSite{st.js.frame(), d, prefix, name, isObject && d.layout == nil}
	if len(s.writeSites.all) >= maxWriteSites {
		site = writeSite{definition: d, opaque: true}
	}
	if !s.writeSites.add(site) {
		return
	}
	target, line := writeTarget{anySystem, d.name}, writeLine{path: dotted(site.prefix + site.name)}
	if !site.opaque {
		target.system, line.source = s.guest.Label(), st.js.program.Locate([]goja.StackFrame{site.frame})
		line.source.Column = 0
	}
	st.writeLines.add(target, line)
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
		st.writeLines.add(writeTarget{anySystem, d.name}, writeLine{path: prefix})
	}
}

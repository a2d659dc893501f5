// Package advice tells a learner what is wrong with a script, and what to write instead or next.
//
// It only advises. No rule decides whether a script runs, or what it does. The rules read
// tokens and not a syntax tree, so they also work on code that does not compile.
// rules.go lists them all, and is the place to add one.
package advice

import (
	"maps"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// maxSize is the size of file beyond which no rule is tried. Nobody has typed such a file.
const maxSize = 256 << 10

// A Slip is a mistake in a script.
type Slip struct {
	Source trace.Source
	// Text says what is wrong, and then what to write.
	Text string
}

// A Script is the user's own files. It never changes, so any number of goroutines may ask it.
type Script struct {
	// files is in the order of the paths.
	files  []*file
	engine []reference.Entry
	// exists reports whether the project has a file, which need not have been read.
	exists func(path string) bool
}

// Read takes the text of each file by its path, and what the module esengine has.
func Read(sources map[string]string, engine []reference.Entry, exists func(path string) bool) *Script {
	s := &Script{engine: engine, exists: exists}
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		if len(sources[path]) <= maxSize {
			s.files = append(s.files, newFile(s, path, sources[path]))
		}
	}
	return s
}

// Review returns the slips in a script that compiles, at most one for each line.
func (s *Script) Review() (slips []Slip) {
	for _, f := range s.files {
		var line []int
		for at := range f.tokens {
			if line = append(line, at); !f.beginsLine(at + 1) {
				continue
			}
			if found := firstSlip(warningRules, site{file: f}, line); found != nil && !slices.Contains(slips, *found) {
				slips = append(slips, *found)
			}
			line = line[:0]
		}
	}
	return slips
}

// firstSlip takes the first rule that fits one of some tokens.
func firstSlip(rules []rule, s site, suspects []int) *Slip {
	for _, rule := range rules {
		for _, s.at = range suspects {
			if found := rule(s); found != nil {
				return found
			}
		}
	}
	return nil
}

// ExplainRefusal rewords the compiler's error at a place. It may name a better place.
func (s *Script) ExplainRefusal(raw Slip) Slip { return s.explain(raw, compilerRules) }

// ExplainThrow is ExplainRefusal for an error of the running script.
func (s *Script) ExplainThrow(raw Slip) Slip { return s.explain(raw, throwRules) }

func (s *Script) explain(raw Slip, rules []rule) Slip {
	f := s.file(raw.Source.File)
	if f == nil || raw.Source.Line > f.token(len(f.tokens)-1).Line {
		return raw
	}
	blamed := f.tokenAt(raw.Source)
	if found := firstSlip(rules, site{file: f, message: raw.Text, blamed: blamed}, f.suspects(blamed)); found != nil {
		return *found
	}
	return raw
}

func (s *Script) file(path string) *file {
	if i := slices.IndexFunc(s.files, func(f *file) bool { return f.path == path }); i >= 0 {
		return s.files[i]
	}
	return nil
}

// suspects returns the tokens of a token's line, the nearest first: itself, those before it, those after it.
func (f *file) suspects(blamed int) (suspects []int) {
	const reach = 40 // A line can be as long as its file.
	for at := blamed; at >= max(f.lineStart(blamed), blamed-reach); at-- {
		suspects = append(suspects, at)
	}
	for at := blamed + 1; at < min(len(f.tokens), blamed+reach) && !f.beginsLine(at); at++ {
		suspects = append(suspects, at)
	}
	return suspects
}

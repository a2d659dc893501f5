package host

import (
	"fmt"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
)

// warnings tells the user of mistakes that do not stop a system, each of them once.
type warnings struct {
	js     *interpreter
	engine *inspect.Host
	turn   *turn

	warned map[warning]bool
}

// A warning is given once for each system and subject.
type warning struct {
	system     *system
	definition *definition
	about      string
}

// once reports whether this is the running system's first such warning.
func (w *warnings) once(d *definition, about string) bool {
	key := warning{w.turn.system, d, about}
	first := !w.warned[key]
	w.warned[key] = true
	return first
}

func (w *warnings) warn(at inspect.Source, text string) {
	w.engine.Tell(inspect.Note{Kind: inspect.Warned, Text: text, Source: at})
}

// ignoreField lets a program set what only Estella's renderer knows, such as fontSize.
func (w *warnings) ignoreField(l *layout, name string) {
	if key := (warning{about: l.path + "." + name}); !w.warned[key] {
		w.warned[key] = true
		w.warn(w.js.here(), fmt.Sprintf("%s means nothing here, and is ignored. It has %s", key.about, strings.Join(l.names, ", ")))
	}
}

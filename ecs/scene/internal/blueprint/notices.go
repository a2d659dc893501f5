package blueprint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsontext"
)

// notices holds what is odd about a file, but no mistake.
type notices struct{ undefined, ignored, added notice }

// A notice gathers the names that are odd in one way, to tell of them all at once.
type notice struct {
	names []string
	more  bool
	first jsontext.Node
}

const maxNamed = 20

func (n *notice) add(name string, at jsontext.Node) {
	switch {
	case slices.Contains(n.names, name):
	case len(n.names) == maxNamed:
		n.more = true
	default:
		if n.names = append(n.names, name); len(n.names) == 1 {
			n.first = at
		}
	}
}

func (n *notices) tell(app *core.App) {
	n.undefined.tell(app, "kept as plain data, because nothing defines them")
	n.added.tell(app, "kept, though their components are defined without them")
	n.ignored.tell(app, "ignored, because they mean nothing here")
}

func (n *notice) tell(app *core.App, what string) {
	if len(n.names) == 0 {
		return
	}
	var names []string
	for _, name := range n.names {
		names = append(names, fmt.Sprintf("%.60s", name))
	}
	if n.more {
		names = append(names, "and more")
	}
	at := n.first.Source()
	text := fmt.Sprintf("%s: %s: %s", at.File, what, strings.Join(names, ", "))
	app.Tell(core.Note{Kind: core.Warned, Text: jsontext.Printable(text), Source: at})
}

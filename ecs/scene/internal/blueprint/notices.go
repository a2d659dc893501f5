package blueprint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/internal/core"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/document"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene/internal/jsonfile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
)

// notices holds what is odd about a file, but not a mistake.
type notices struct {
	undefined, ignored, added notice
	warnings                  []document.Warning
	told                      bool
}

// A notice gathers the names that are odd in one way, to tell of them all at once.
type notice struct {
	names []oddName
	more  bool
	first jsonfile.Node
}

// An oddName may come with a sentence that suggests another.
type oddName struct{ name, suggestion string }

const maxNamed = 20

func (n *notices) addRemarks(doc *document.Document) {
	n.warnings = doc.Warnings
	for _, unknown := range doc.Unknown {
		name := unknown.Name.Text()
		n.ignored.add(name, english.SuggestNear(name, unknown.Known), unknown.Name)
	}
}

func (n *notice) has(name string) bool {
	return slices.ContainsFunc(n.names, func(odd oddName) bool { return odd.name == name })
}

func (n *notice) add(name, suggestion string, at jsonfile.Node) {
	switch {
	case n.has(name):
	case len(n.names) == maxNamed:
		n.more = true
	default:
		if len(n.names) == 0 {
			n.first = at
		}
		n.names = append(n.names, oddName{name, suggestion})
	}
}

func (n *notices) tell(app *core.App) {
	if n.told {
		return
	}
	n.told = true
	for _, warning := range n.warnings {
		warn(app, warning.At, warning.Text)
	}
	n.undefined.tell(app, "kept as plain data, because nothing defines them")
	n.added.tell(app, "kept, though their components are defined without them")
	n.ignored.tell(app, "ignored, because they mean nothing here")
}

func (n *notice) tell(app *core.App, what string) {
	if len(n.names) == 0 {
		return
	}
	var names []string
	for _, odd := range n.names {
		name := fmt.Sprintf("%.60s", odd.name)
		if odd.suggestion != "" {
			name += " (" + strings.TrimSpace(odd.suggestion) + ")"
		}
		names = append(names, name)
	}
	if n.more {
		names = append(names, "and more")
	}
	warn(app, n.first, what+": "+strings.Join(names, ", "))
}

func warn(app *core.App, at jsonfile.Node, text string) {
	app.Tell(trace.Note{Kind: trace.Warned, Text: english.Safe(at.File() + ": " + text), Source: at.Source()})
}

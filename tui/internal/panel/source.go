package panel

import (
	"fmt"
	"image"
	"io/fs"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Source shows the code of the picked system.
type Source struct {
	// Files are the sim's own.
	Files fs.FS

	list
	column int
	// lines are those of shown's file, in the colours of theme.
	lines []string
	shown inspect.Source
	theme *theme.Theme
}

// Draw implements [Panel].
func (p *Source) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	system, _ := v.World.System(v.System)
	inside := th.Frame(c, text.Safe("Source: "+v.System), th.Muted.Render(text.Safe(system.Source.String())), focused)
	p.turnTo(system, th)
	switch {
	case system.Builtin:
		drawEmpty(inside, th, "This system is part of the engine.")
	case len(p.lines) == 0:
		drawEmpty(inside, th, "Its source is not here. A sim carries its source by embedding it in Sim.Files.")
	}
	digits := len(number(len(p.lines)))
	p.window(inside, th, len(p.lines), func(pen *pen, i int) {
		if i+1 == p.shown.Line {
			pen.put(th.Accent, fmt.Sprintf("%*d▶", digits, i+1))
		} else {
			pen.put(th.Faint, fmt.Sprintf("%*d ", digits, i+1))
		}
		pen.row.Draw(pen.x+1, 0, text.Truncate(ansi.TruncateLeft(p.lines[i], p.column, ""), pen.room()-1))
	})
}

// turnTo opens a system's file at the comment above it.
func (p *Source) turnTo(system inspect.System, th *theme.Theme) {
	if system.Source.File != p.shown.File || th != p.theme {
		p.lines = nil
		if code, err := source.Read(p.Files, system.Source.File); err == nil && !system.Builtin {
			p.lines = source.Highlight(system.Source.File, code, th)
		}
	}
	if system.Source != p.shown {
		p.column, p.top = 0, max(0, min(system.Source.Line, len(p.lines))-1)
		for range 3 {
			if p.top > 0 && strings.TrimSpace(ansi.Strip(p.lines[p.top-1])) != "" {
				p.top--
			}
		}
	}
	p.shown, p.theme = system.Source, th
}

// Act implements [Panel].
func (p *Source) Act(action string, _ *View) Request {
	p.scroll(action, len(p.lines))
	p.column = slide(p.column, action)
	return Request{}
}

// slide scrolls text sideways.
func slide(column int, action string) int {
	const by = 8
	return max(0, column+map[string]int{"list.expand": by, "list.collapse": -by}[action])
}

// Click implements [Panel].
func (p *Source) Click(image.Point, *View) Request { return Request{} }

// Hints implements [Panel].
func (p *Source) Hints() []Hint { return readingHints }

var readingHints = []Hint{{"list.down", "scroll"}, {"maximise", "fill screen"}}

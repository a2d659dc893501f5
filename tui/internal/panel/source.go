package panel

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/source"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Source shows the code of the picked system. If that has failed, it marks the failing
// line and those of its callers, and lists the error's stack below.
type Source struct {
	// Files are the sim's own.
	Files fs.FS

	list
	// system is the label of the one on show. chosen is a line that the user has asked for, or zero.
	system string
	chosen trace.Source
	// lines are those of shown's file, in the colours of theme, and rows are those wrapped to width.
	lines []string
	rows  []source.Row
	width int
	shown trace.Source
	theme *theme.Theme
	// failed is set if the latest picture had an error.
	failed bool
}

// Show turns to a line of the system that is picked next, or of what it has called.
func (p *Source) Show(line trace.Source) { p.system, p.chosen = "", line }

// failureOf returns the error of a system whose latest turn has failed, with its calls, the innermost first.
func failureOf(system inspect.System, v *View) (message string, calls []trace.Call) {
	failures := v.problemsOf(system.Label, trace.Failed)
	if system.Outcome != trace.Errored || len(failures) == 0 {
		return "", nil
	}
	latest := slices.MaxFunc(failures, func(a, b history.Problem) int { return a.Last.Compare(b.Last) })
	return latest.Text, callsOf(&latest.Note)
}

// callsOf returns the stack of a warning or an error, or just its line if it has no stack.
func callsOf(note *trace.Note) []trace.Call {
	calls := note.Stack.Calls()
	if len(calls) == 0 && note.Source.File != "" {
		return []trace.Call{{Source: note.Source}}
	}
	return calls
}

func sameLine(a, b trace.Source) bool { return a.File == b.File && a.Line == b.Line }

// Draw implements [Panel].
func (p *Source) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	system, _ := v.World.System(v.System)
	message, calls := failureOf(system, v)
	if p.system != "" && p.system != system.Label {
		p.chosen = trace.Source{}
	}
	p.system, p.failed = system.Label, len(calls) > 0
	place := system.Source
	if p.failed {
		place = calls[0].Source
	}
	place = cmp.Or(p.chosen, place)
	width, _ := c.Size()
	p.turnTo(place, system.Builtin, width, th)

	inside := th.Frame(c, english.Safe("Source: "+v.title(v.System)), th.Muted.Render(english.Safe(place.String())), focused)
	if p.failed {
		inside = drawFailure(inside, th, message, calls, place)
	}
	switch {
	case system.Builtin:
		drawEmpty(inside, th, "This system is part of the engine.")
	case len(p.lines) == 0:
		drawEmpty(inside, th, "Its source is not here. A sim carries its source by embedding it in Sim.Files.")
	}
	slips := v.problemsOf(system.Label, trace.Warned)
	digits := len(number(len(p.lines)))
	p.window(inside, th, len(p.rows), func(pen *pen, i int) {
		row := p.rows[i]
		line := trace.Source{File: place.File, Line: row.Line}
		ink, mark := th.Faint, " "
		switch call := slices.IndexFunc(calls, func(c trace.Call) bool { return sameLine(c.Source, line) }); {
		case call == 0:
			ink, mark = th.Error, "✗"
		case call > 0:
			ink, mark = th.Error, "↳"
		case slices.ContainsFunc(slips, func(slip history.Problem) bool { return sameLine(slip.Source, line) }):
			ink, mark = th.Warning, "⚠"
		case sameLine(system.Source, line) || sameLine(place, line):
			ink, mark = th.Accent, "▶"
		}
		if !row.Continued {
			pen.put(ink, fmt.Sprintf("%*d%s", digits, row.Line, mark))
		}
		pen.row.Draw(digits+2, 0, row.Text)
		if sameLine(place, line) && place != system.Source {
			pen.row.Restyle(th.Selected.Over)
		}
	})
}

// drawFailure writes an error and its stack at the bottom of c, and returns the room left.
func drawFailure(c canvas.Canvas, th *theme.Theme, message string, calls []trace.Call, shown trace.Source) canvas.Canvas {
	above, below := splitBottom(c, th, 2)
	penAt(padded(below), 0).put(th.Error, "✗ "+message)
	pen := penAt(padded(below), 1).skip(2)
	// A long stack begins one call before the one on show.
	first := max(0, slices.IndexFunc(calls, func(call trace.Call) bool { return call.Source == shown })-1)
	for i, call := range calls[first:] {
		ink := th.Muted
		if call.Source == shown {
			ink = th.Strong
		}
		if i+first > 0 {
			pen.put(th.Faint, " ← ")
		}
		pen.put(ink, strings.TrimSpace(call.Function+" "+call.Source.String()))
	}
	return above
}

// turnTo opens a file a little above a line, where a comment on it would begin.
func (p *Source) turnTo(place trace.Source, builtin bool, width int, th *theme.Theme) {
	if place.File != p.shown.File || th != p.theme {
		p.lines, p.rows = nil, nil
		if code, err := source.Read(p.Files, place.File); err == nil && !builtin {
			p.lines = source.Highlight(place.File, code, th)
		}
	}
	rewrap := p.rows == nil || width != p.width
	if rewrap {
		const frameAndGutter = 6
		p.rows, p.width = source.Wrap(p.lines, width-frameAndGutter-len(number(len(p.lines)))), width
	}
	if place != p.shown || rewrap {
		p.top = max(0, slices.IndexFunc(p.rows, func(row source.Row) bool { return row.Line == place.Line }))
		for range 3 {
			if p.top > 0 && strings.TrimSpace(ansi.Strip(p.rows[p.top-1].Text)) != "" {
				p.top--
			}
		}
	}
	p.shown, p.theme = place, th
}

// Act implements [Panel].
func (p *Source) Act(action string, v *View) Request {
	p.scroll(action, len(p.rows))
	if action != "source.caller" {
		return Request{}
	}
	system, _ := v.World.System(v.System)
	_, calls := failureOf(system, v)
	if len(calls) == 0 {
		return Request{Say: v.title(v.System) + " has not failed here, so there is no stack."}
	}
	// A function that calls itself is in the stack many times, and gets one visit.
	var lines []trace.Source
	for _, call := range calls {
		if !slices.Contains(lines, call.Source) {
			lines = append(lines, call.Source)
		}
	}
	p.chosen = lines[(slices.Index(lines, p.shown)+1)%len(lines)]
	return Request{}
}

// Click implements [Panel].
func (p *Source) Click(image.Point, *View) Request { return Request{} }

// Hints implements [Panel].
func (p *Source) Hints() []Hint {
	if p.failed {
		return append([]Hint{{"source.caller", "caller"}}, readingHints...)
	}
	return readingHints
}

var readingHints = []Hint{{"list.down", "scroll"}, {"maximise", "fill screen"}}

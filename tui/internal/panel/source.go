package panel

import (
	"cmp"
	"fmt"
	"image"
	"io/fs"
	"slices"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/stops"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Source shows the code of the picked system, or the line of a script that runs next. If
// the system has failed, it marks the failing line and those of its callers. It lists the calls below.
type Source struct {
	// Files are the sim's own.
	Files fs.FS

	list
	listing listing
	// subject is what the latest picture was about, and shown the place that it turned to.
	subject subject
	shown   trace.Source
	// chosen is a place that the user has asked for, or zero.
	chosen trace.Source
	// hasLines is set for a script. Its lines can be chosen with a cursor.
	hasLines bool
}

// Show turns to a line of the system that is picked next, or of what it has called.
func (p *Source) Show(line trace.Source) { p.subject, p.chosen = subject{}, line }

func sameLine(a, b trace.Source) bool { return a.File == b.File && a.Line == b.Line }

// Draw implements [Panel].
func (p *Source) Draw(c canvas.Canvas, v *View, focused bool) {
	th, about := v.Theme, subjectOf(v)
	if p.subject.system.Label != "" && (p.subject.system.Label != about.system.Label || p.subject.line != about.line) {
		p.chosen = trace.Source{}
	}
	hasMoved := p.subject.line != about.line
	p.subject, p.hasLines = about, v.World.HasLines()
	place := cmp.Or(p.chosen, about.place())

	title, note := "Source: "+v.title(v.System), place.String()
	if about.line != nil {
		title, note = "Source: "+v.title(cmp.Or(about.calls[0].Function, v.System)), v.World.SpellLine(place)
	}
	inside := drawCalls(th.Frame(c, english.Safe(title), th.Muted.Render(english.Safe(note)), focused), th, about, place)
	width, height := inside.Size()
	isEngines := about.system.Builtin && about.line == nil
	if isEngines {
		place.File = ""
	}
	if rewrapped := p.listing.update(p.Files, place.File, about.line, width, th); rewrapped || hasMoved || place != p.shown {
		p.turnTo(place, height)
	}
	switch {
	case isEngines:
		drawEmpty(inside, th, "This system is part of the engine.")
	case p.listing.isWithheld && p.hasLines:
		drawEmpty(inside, th, "This is the model answer. It opens once you have solved the exercise.")
	case len(p.listing.rows) == 0:
		drawEmpty(inside, th, "Its source is not here. A sim carries its source by embedding it in Sim.Files.")
	}
	slips := v.problemsOf(about.system.Label, trace.Warned)
	p.window(inside, th, len(p.listing.rows), func(pen *pen, i int) { p.drawRow(pen, i, slips, v, focused) })
}

func (p *Source) drawRow(pen *pen, i int, slips []history.Problem, v *View, focused bool) {
	th, row, digits := v.Theme, p.listing.rows[i], p.listing.digits()
	line := trace.Source{File: p.shown.File, Line: row.Line}
	if !row.Continued {
		ink, mark := p.markOf(line, slips, th)
		pen.put(ink, fmt.Sprintf("%*d%s", digits, row.Line, mark))
		if slices.ContainsFunc(v.Stops, isOn(line)) {
			pen.put(th.Error, "●")
		}
	}
	pen.row.Draw(digits+2, 0, row.Text)
	isMarked := sameLine(p.shown, line) && (p.shown != p.subject.system.Source || p.subject.line != nil)
	if focused && p.hasLines {
		isMarked = row.Line == p.cursorLine()
	}
	if isMarked {
		pen.row.Restyle(th.Selected.Over)
	}
}

func (p *Source) markOf(line trace.Source, slips []history.Problem, th *theme.Theme) (theme.Ink, string) {
	about := p.subject
	switch call := slices.IndexFunc(about.calls, func(c trace.Call) bool { return sameLine(c.Source, line) }); {
	case call == 0 && about.failure != "":
		return th.Error, "✗"
	case call == 0:
		return th.Key, "▶"
	case call > 0 && about.failure != "":
		return th.Error, "↳"
	case call > 0:
		return th.Accent, "↳"
	case slices.ContainsFunc(slips, func(slip history.Problem) bool { return sameLine(slip.Source, line) }):
		return th.Warning, "⚠"
	case about.line == nil && (sameLine(about.system.Source, line) || sameLine(p.shown, line)):
		return th.Accent, "▶"
	}
	return th.Faint, " "
}

// turnTo brings a place into view, and puts the cursor on it.
func (p *Source) turnTo(place trace.Source, height int) {
	first, last := p.listing.rowsOf(place.Line)
	isNewFile := place.File != p.shown.File
	p.shown, p.cursor = place, first
	if p.subject.line == nil {
		p.top = p.listing.startOfComment(first)
		return
	}
	// The lines of this call that have run matter more than those to come. The window moves only when it has to.
	top := min(first, last+1+min(2, height/5)-height)
	if place == p.subject.line.Source {
		header, _ := p.listing.rowsOf(p.subject.line.Header)
		top = max(top, min(header, first-1))
	}
	if isNewFile || p.top < top || p.top > first-height/3 {
		p.top = max(0, top)
	}
}

// Cursor returns the line under the cursor, or the zero Source.
func (p *Source) Cursor() trace.Source { return trace.Source{File: p.shown.File, Line: p.cursorLine()} }

// cursorLine returns the number of the line under the cursor, or zero.
func (p *Source) cursorLine() int {
	if p.cursor >= len(p.listing.rows) {
		return 0
	}
	return p.listing.rows[p.cursor].Line
}

var stepsByCalls = map[string]command.Step{
	"source.step-over": {Unit: "over", Count: 1}, "source.back-over": {Unit: "over", Count: 1, Back: true},
	"source.step-out": {Unit: "out", Count: 1}, "source.back-out": {Unit: "out", Count: 1, Back: true},
}

// Act implements [Panel].
func (p *Source) Act(action string, v *View) Request {
	switch step, isStep := stepsByCalls[action]; {
	case isStep:
		return Request{Command: step}
	case action == "source.caller":
		return p.showCaller(v)
	case action == "source.break":
		return p.toggleBreakpoint(v)
	case p.hasLines:
		p.moveCursor(action)
	default:
		p.scroll(action, len(p.listing.rows))
	}
	return Request{}
}

// moveCursor goes by whole lines, and keeps the cursor in view.
func (p *Source) moveCursor(action string) {
	if action == "list.down" {
		_, p.cursor = p.listing.rowsOf(p.cursorLine())
	}
	p.move(action, len(p.listing.rows))
	first, last := p.listing.rowsOf(p.cursorLine())
	p.cursor, p.top = first, min(first, max(p.top, last+1-p.area.Dy()))
}

func (p *Source) showCaller(v *View) Request {
	calls := subjectOf(v).calls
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

func (p *Source) toggleBreakpoint(v *View) Request {
	line := p.Cursor()
	if line.Line == 0 {
		return Request{Say: "There is no line here to stop at."}
	}
	if _, err := v.World.StoppableAt(line.File, line.Line); err != nil && p.hasLines && !slices.ContainsFunc(v.Stops, isOn(line)) {
		return Request{Say: err.Error()}
	}
	return v.toggleStop(command.Break{File: line.File, Line: line.Line}, isOn(line))
}

func isOn(line trace.Source) func(stops.Stop) bool {
	return func(stop stops.Stop) bool { return stop.Line == line }
}

// Click implements [Panel]. A click in the gutter of a script sets or deletes a breakpoint.
func (p *Source) Click(at image.Point, v *View) Request {
	if !p.hasLines {
		return Request{}
	}
	hit, _ := p.click(at, len(p.listing.rows))
	p.cursor, _ = p.listing.rowsOf(p.cursorLine())
	if hit && at.X-p.area.Min.X < p.listing.gutter() {
		return p.toggleBreakpoint(v)
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Source) Hints() (hints []Hint) {
	if p.subject.line != nil {
		hints = []Hint{{"source.step-over", "over"}, {"source.step-out", "out"}}
	}
	if p.subject.hasCallsToList() {
		hints = append(hints, Hint{"source.caller", "caller"})
	}
	if p.hasLines {
		hints = append(hints, Hint{"source.break", "break"}, Hint{"edit", "edit"})
	}
	return append(hints, readingHints...)
}

var readingHints = []Hint{{"list.down", "scroll"}, {"maximise", "fill screen"}}

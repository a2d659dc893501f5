package panel

import (
	"image"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Console shows the console's lines with their answers.
type Console struct {
	list
	lines []consoleLine
	// rows are the lines wrapped to width. They are nil when that has to be done again.
	rows  []consoleLine
	width int
	// latest is the first row of the latest exchange.
	latest int
}

type consoleLine struct {
	text string
	tone Tone
}

// A Tone says how a message should look.
type Tone uint8

// The tones.
const (
	Plain Tone = iota
	Echo
	Notice
	Failure
)

func (t Tone) ink(th *theme.Theme) theme.Ink {
	return [...]theme.Ink{Plain: th.Text, Echo: th.Title, Notice: th.Warning, Failure: th.Error}[t]
}

// Add appends some lines. An Echo begins a new exchange, which the window moves to.
func (p *Console) Add(tone Tone, lines string) {
	const maxLines = 2000
	for line := range strings.Lines(lines) {
		p.lines = append(p.lines, consoleLine{english.Safe(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")), tone})
	}
	p.lines, p.rows = slices.Delete(p.lines, 0, max(0, len(p.lines)-maxLines)), nil
}

// Height returns how many rows would show the latest exchange in a panel of some width.
func (p *Console) Height(width int) int {
	const frame, padding = 2, 2
	p.wrap(width - frame - padding)
	return len(p.rows) - p.latest + frame
}

// Draw implements [Panel].
func (p *Console) Draw(c canvas.Canvas, v *View, focused bool) {
	th := v.Theme
	inside := th.Frame(c, "Console", "", focused)
	width, _ := padded(inside).Size()
	p.wrap(width)
	if len(p.rows) == 0 {
		drawEmpty(inside, th, "Press "+v.Keys.Key("console")+" and type help.")
	}
	p.window(inside, th, len(p.rows), func(pen *pen, i int) { pen.put(p.rows[i].tone.ink(th), p.rows[i].text) })
}

func (p *Console) wrap(width int) {
	if p.rows != nil && width == p.width {
		return
	}
	p.rows, p.width, p.latest = nil, width, 0
	for _, line := range p.lines {
		if line.tone == Echo {
			p.top, p.latest = len(p.rows), len(p.rows)
		}
		if text.Width(line.text) <= width {
			p.rows = append(p.rows, line)
			continue
		}
		for _, part := range text.Wrap(line.text, max(1, width)) {
			p.rows = append(p.rows, consoleLine{part, line.tone})
		}
	}
}

// Act implements [Panel].
func (p *Console) Act(action string, _ *View) Request {
	p.scroll(action, len(p.rows))
	return Request{}
}

// Click implements [Panel].
func (p *Console) Click(image.Point, *View) Request { return Request{} }

// Hints implements [Panel].
func (p *Console) Hints() []Hint { return append([]Hint{{"console", "type a line"}}, readingHints...) }

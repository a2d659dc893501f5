package panel

import (
	"fmt"
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/inspect"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/text"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// Fixed shows how frames' durations are turned into fixed steps.
type Fixed struct {
	// strip has a column for each frame, and ends at frame newest.
	strip  image.Rectangle
	newest int
	// Steady has looked at the frames up to checked.
	checked  int
	unsteady bool
}

// Steady reports whether every frame so far has had one step, and lost no time. Once it is
// false it stays so, or the panel would change its size as the user steps to and fro.
func (p *Fixed) Steady(v *View) bool {
	clock, now := v.World.Clock(), v.World.Position().Frame
	p.unsteady = p.unsteady || clock.Clamped+clock.Dropped > 0
	for frame := p.checked + 1; frame <= now && !p.unsteady; frame++ {
		p.unsteady = v.FixedSteps(frame) != 1
	}
	p.checked = max(0, now-1) // An edit may yet replace this frame.
	return !p.unsteady
}

// Draw implements [Panel].
func (p *Fixed) Draw(c canvas.Canvas, v *View, focused bool) {
	th, clock := v.Theme, v.World.Clock()
	inside := padded(th.Frame(c, "Fixed steps", th.Muted.Render("total "+text.Grouped(clock.TotalSteps)), focused))
	width, height := inside.Size()

	count := penAt(inside, 0).put(stepsInk(clock.Steps, clock.MaxSteps, th), number(clock.Steps))
	count.put(th.Text, " of max "+number(clock.MaxSteps)).skip(2)
	if clock.MaxSteps <= count.room() {
		for step := range clock.MaxSteps {
			switch {
			case step < clock.Begun:
				count.put(stepsInk(clock.Steps, clock.MaxSteps, th), "●")
			case step < clock.Steps:
				count.put(th.Accent, "○")
			default:
				count.put(th.Faint, "·")
			}
		}
	}
	drawAccumulator(penAt(inside, 1), clock, th)

	// Lost time gets a row of its own where there is one to spare, or where there is any to tell.
	rows := height - 2
	if lost := clock.Clamped+clock.Dropped > 0; rows > 2 || rows == 2 && lost {
		rows--
		drawLosses(penAt(inside, height-1), clock, th)
	} else if lost {
		line := penAt(inside, 2).right(th.Warning, "lost "+text.Duration(clock.Clamped+clock.Dropped), 0)
		width = line.end
	}
	p.drawStrip(inside.Sub(0, 2, width, rows), v)
}

func stepsInk(steps, maxSteps int, th *theme.Theme) theme.Ink {
	switch {
	case steps == 1:
		return th.Good
	case steps >= maxSteps:
		return th.Error
	}
	return th.Warning
}

func drawAccumulator(pen *pen, clock inspect.Clock, th *theme.Theme) {
	pen.right(th.Text, fmt.Sprintf("%4s/%s ms", text.Milliseconds(clock.Accumulator), text.Milliseconds(clock.FixedStep)), 0)
	pen.put(th.Muted, "accumulator ")
	cells := min(pen.room(), 16)
	filled := int(float64(cells)*float64(clock.Accumulator)/float64(max(1, clock.FixedStep)) + 0.5)
	for cell := range cells {
		if cell < filled {
			pen.put(th.Accent, "▰")
		} else {
			pen.put(th.Faint, "▱")
		}
	}
}

func drawLosses(pen *pen, clock inspect.Clock, th *theme.Theme) {
	ink := th.Faint
	if clock.Clamped+clock.Dropped > 0 {
		ink = th.Warning
	}
	pen.put(th.Muted, "lost: clamp ").put(ink, text.Duration(clock.Clamped)).put(th.Muted, " cap ").put(ink, text.Duration(clock.Dropped))
}

// drawStrip draws a bar for each recent frame, as tall as its number of steps.
func (p *Fixed) drawStrip(c canvas.Canvas, v *View) {
	eighths := []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}
	th, maxSteps := v.Theme, v.World.Clock().MaxSteps
	width, height := c.Size()
	p.strip, p.newest = c.Bounds(), v.World.Position().Frame
	if height > 2 && maxSteps >= 8 {
		c.Sub(0, 0, width, 1).Fill("┄", th.Border.Style)
		c.Print(0, 0, "cap ", th.Faint.Style)
	}
	for x := max(0, width-p.newest); x < width; x++ {
		steps := v.FixedSteps(p.newest - (width - 1 - x))
		if steps == 0 {
			c.Set(x, height-1, "·", th.Warning.Style)
			continue
		}
		level := max(1, steps*8*height/max(maxSteps, 8))
		for y := 0; 8*y < level; y++ {
			c.Set(x, height-1-y, eighths[min(8, level-8*y)], stepsInk(steps, maxSteps, th).Style)
		}
	}
}

// Act implements [Panel].
func (p *Fixed) Act(string, *View) Request { return Request{} }

// Click implements [Panel]: a bar leads to its frame.
func (p *Fixed) Click(at image.Point, _ *View) Request {
	if frame := p.newest - (p.strip.Max.X - 1 - at.X); at.In(p.strip) && frame > 0 {
		return Request{Command: command.Goto{Frame: frame}}
	}
	return Request{}
}

// Hints implements [Panel].
func (p *Fixed) Hints() []Hint {
	return []Hint{{"frame-rate", "frame rate"}, {"lag-spike", "lag spike"}, {"max-fixed-steps", "max steps"}, {"step-fixed", "step"}}
}

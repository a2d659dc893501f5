package panel

import (
	"image"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// A frameAxis is the horizontal axis, which all charts share.
type frameAxis struct {
	// It spans so many frames from the first. Early in a run the newest is not the last of them.
	first, span, newest int
	// area is the part of the screen that the lines are drawn in.
	area image.Rectangle
}

func newFrameAxis(newest, span int) frameAxis {
	span = max(2, span)
	return frameAxis{first: max(0, newest+1-span), span: span, newest: newest}
}

// dotOf returns a frame's column, in dots from the left of the area.
func (a frameAxis) dotOf(frame int) int {
	return (2*(frame-a.first)*(2*a.area.Dx()-1) + a.span - 1) / (2 * (a.span - 1))
}

// frameAt returns the frame at a cell, unless that frame is still to come. A tick gives just its own.
func (a frameAxis) frameAt(at image.Point) (frame int, ok bool) {
	if !at.In(a.area) {
		return 0, false
	}
	column := at.X - a.area.Min.X
	frame = a.first + ((4*column+1)*(a.span-1)+2*a.area.Dx()-1)/(2*(2*a.area.Dx()-1))
	if column == a.area.Dx()-1 {
		frame = a.first + a.span - 1
	}
	for _, tick := range a.ticks() {
		if a.dotOf(tick)/2 == column {
			frame = tick
		}
	}
	return frame, frame <= a.newest
}

// ticks returns round frame numbers, far enough apart for their labels.
func (a frameAxis) ticks() (frames []int) {
	last := a.first + a.span - 1
	cellsApart := len(number(last)) + min(3+a.area.Dx()/16, 8)
	for candidate := range roundFrom(1) {
		if step := int(candidate.times(1)); step*a.area.Dx() >= cellsApart*(a.span-1) || step > last {
			for frame := (a.first + step - 1) / step * step; frame <= last; frame += step {
				frames = append(frames, frame)
			}
			break
		}
	}
	return frames
}

// draw fills the one or two rows below the charts. With one, the numbers stand in the axis's line.
func (a frameAxis) draw(c canvas.Canvas, th *theme.Theme) {
	width, rows := c.Size()
	if rows == 0 {
		return
	}
	left := a.area.Min.X - c.Bounds().Min.X
	c.Set(left-1, 0, "└", th.Faint.Style)
	c.Sub(left, 0, a.area.Dx(), 1).Fill("─", th.Faint.Style)
	free := 0
	if rows > 1 {
		free = c.Print(0, 1, frameCaption, th.Faint.Style) + 1
	}
	for _, frame := range a.ticks() {
		column, label := left+a.dotOf(frame)/2, number(frame)
		c.Set(column, 0, "┬", th.Faint.Style)
		if start := min(column-len(label)/2, width-len(label)); start >= free {
			free = c.Print(start, rows-1, label, th.Muted.Style) + 1
		}
	}
}

const frameCaption = "frame"

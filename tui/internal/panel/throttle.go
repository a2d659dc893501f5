package panel

import (
	"image"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// listInterval is how long a list stays as it is while frames play. Nobody reads text that changes
// sixty times a second. Making the lists anew for each picture took a tenth of the processor time of
// the starter project on the screen: see BenchmarkRatioPlayingOnTheScreen.
const listInterval = 100 * time.Millisecond

// A throttle keeps a panel's latest picture, and shows it again while frames play.
type throttle struct {
	picture canvas.Canvas
	drawn   time.Time
	setting setting
}

// A setting is what the user can change from outside a panel. The panel follows it at once.
type setting struct {
	area     image.Rectangle
	theme    *theme.Theme
	selected ecs.Entity
}

// draw fills c with the kept picture, or else calls afresh. The panel with the focus is always
// drawn afresh, so that it answers each key, and so is a picture that has to be the same in every run.
func (t *throttle) draw(c canvas.Canvas, v *View, focused bool, afresh func(canvas.Canvas, *View, bool)) {
	if !v.PlayingFrames || focused || v.Untimed {
		t.drawn = time.Time{}
		afresh(c, v, focused)
		return
	}
	now := setting{c.Bounds(), v.Theme, v.Selected}
	if now == t.setting && time.Since(t.drawn) < listInterval {
		c.Copy(t.picture)
		return
	}
	afresh(c, v, focused)
	if now.area != t.setting.area {
		t.picture = canvas.New(c.Size())
	}
	t.picture.Copy(c)
	t.drawn, t.setting = time.Now(), now
}

package panel

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
)

func TestAListRestsOnlyWhileFramesPlayAndTheUserLeavesItAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var list throttle
		v, focused, width, pictures := &View{}, false, 2, 0
		v.PlayingFrames = true
		for _, step := range []struct {
			name  string
			do    func()
			fresh bool
		}{
			{"at first", func() {}, true},
			{"a frame later", func() { time.Sleep(time.Second / 60) }, false},
			{"after the interval", func() { time.Sleep(listInterval) }, true},
			{"with another selection", func() { v.Selected = 1 }, true},
			{"at another size", func() { width = 3 }, true},
			{"at that size again", func() {}, false},
			{"with the focus", func() { focused = true }, true},
			{"having lost the focus", func() { focused = false }, true},
			{"paused", func() { v.PlayingFrames = false }, true},
		} {
			step.do()
			c, before := canvas.New(width, 1), pictures
			list.draw(c, v, focused, func(c canvas.Canvas, _ *View, _ bool) {
				pictures++
				c.Print(0, 0, strconv.Itoa(pictures), canvas.Style{})
			})
			if fresh := pictures > before; fresh != step.fresh || c.String() != strconv.Itoa(pictures)+"\n" {
				t.Errorf("%s: drawn afresh: %v, and shows %q after %d pictures", step.name, fresh, c, pictures)
			}
		}
	})
}

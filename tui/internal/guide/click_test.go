package guide

import (
	"image"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
)

func TestAClickGoesByThePictureThoughKeysHaveScrolledSince(t *testing.T) {
	for _, action := range []string{"list.up", "list.down", "list.bottom"} {
		course := NewCourse(study.NewLearner(study.NewWorkspace(study.BuiltIn(), t.TempDir()), ""), launch.Launcher{}, keymap.DefaultBindings())
		g, v := course.Open(study.Step{Lesson: lessons.BuiltIn()[1]}, 2), &panel.View{Theme: plainTheme}
		g.Draw(canvas.New(80, 15), v, true)
		first := slices.IndexFunc(g.rows, func(r row) bool { return r.action != "" })
		g.Act(action, v)
		g.Click(image.Pt(5, 1), v)
		g.Click(image.Pt(5, 1+first), v)
		if picked := g.activity.(*lesson).attempt.Picked; !slices.Equal(picked, []int{0}) {
			t.Errorf("after %s, a click on the first answer picked %v", action, picked)
		}
	}
}

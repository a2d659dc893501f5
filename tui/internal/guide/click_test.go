package guide

import (
	"image"
	"slices"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/canvas"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/exercise"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

func TestAClickGoesByThePictureThoughKeysHaveScrolledSince(t *testing.T) {
	for _, action := range []string{"list.up", "list.down", "list.bottom"} {
		course := NewCourse(launch.Launcher{Settings: settings.Default()}, "", exercise.NewWorkspace(exercise.BuiltIn(), t.TempDir()))
		g, v := course.Open(Step{Lesson: lessons.Course()[1], Page: 2}), &panel.View{Theme: plainTheme}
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

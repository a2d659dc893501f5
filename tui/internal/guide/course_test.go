package guide_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/settings"
)

// A goal holds the keys that reach one of a page's goals once the earlier ones are
// reached, and then those of the tempting things that must not.
type goal []string

// solutions has every goal of the course, by its page's heading.
var solutions = map[string][]goal{
	"Welcome":          {{"p 2.1s", "... p 1s"}},
	"Try both parents": {{"p 1.1s", "p _ 2s", "..."}, {"_ 1.2s", "2s"}},
	"The same sea, without classes": {
		{"p s f 1.2s", "p 2s", "p s 2s", "p f g 2s"},
		{"g s 1.2s", "g 2s", "s 2s", "g f 2s"},
	},

	"Watch the loop":     {{"p 1.1s", "...", "p 0.5s"}},
	"Objects and arrows": {{"p _ 1.2s", "p 4s", "_..."}},

	"An aquarium":          {{"p 2.1s", "... p 1s"}},
	"One frame at a time":  {{".....", "p 1s p", "...."}, {",,,", ",,", "..."}},
	"Change a value":       {{"tab down e 90 enter", "p 1s", "tab up up up up e 90 enter"}, {"p 1.1s", "U p 1.5s"}},
	"Teach a rock to swim": {{"tab i Swims enter", "p 1s", "tab i Velocity enter"}, {"p 1.1s", "..."}},

	"One system at a time": {{">", ".", "p 0.5s"}, {">", "."}},
	"Stop the rain":        {{"tab down d p 2s", "p 2s", "tab d p 2s", ":set_Red.Transform.position.y=40 enter p 1s"}},
	"Free the blue one":    {{"tab down x p 1.5s", "p 1.5s", "tab x p 1.5s", ":set_Blue.Transform.position.y=40 enter ."}},

	"One line at a time": {{`\\\\\`, `\\\\`, ">", "."}},
	"One line back":      {{"||", "|", "<", ","}},

	"Start the wind": {{
		"tab down down down down down down down down down down enter down e 80 enter p 1.2s", "p 1.2s",
		"tab down down down down down down down down down down enter down e 5 enter p 1.2s",
	}},
	"Try it": {{"_...", "...", "_._._._._."}},

	"Watch her move":  {{">", "."}},
	"Time it":         {{"."}, {"tab down d down d p 0.3s", "tab down d p 0.3s", "tab down down d .........."}},
	"One table again": {{"up x", "p 0.5s", "x", ":despawn_Ada enter"}},

	"One row at a time": {{"'", ">", "."}, {"''", "'"}, {";", "'"}},
	"Fair shares":       {{":set_Bread.crumbs=12 enter .", ".", ":despawn_Mack enter ."}},

	"See for yourself": {{">>", ">", "."}, {"p 2s", "..."}},
	"Count them right": {{"tab down down d p 1.2s", "p 1.5s", "tab d p 1.5s", "tab d down down d down d p 1.5s", ". :set_Tally.eggs=1 enter p 1.5s"}},

	"Watch it happen":   {{".>", ">", ".."}, {">", "."}},
	"Put them in order": {{"tab J p 1.5s", "p 1.5s", "tab down d p 1.5s", "tab down down K p 1.5s"}},

	"A slower computer": {{"F F p 1s", "p 1s", "F F F F p 0.5s"}},
	"Fix the hare":      {{"tab d down d p 1.5s", "p 1.5s", "F F F p 1s", "tab down d p 1.5s"}},
	"Fix the ball":      {{"p 1.5s p", "F F F p 1.5s"}, {"tab d down d p 4s", "p 4s", "F F F p 3s", ":enable_flyFixed enter p 4s"}},

	"Step by step":      {{"]]", ".", "]"}, {"]", "."}},
	"Fill it up":        {{".", "p 0.2s"}, {"..", "."}},
	"The train is late": {{".", "F F F ."}, {"MMMM p 1.5s", "p 1.5s", "M p 1.5s", "F p 1s"}},

	"Fire":                {{"_.", "..."}},
	"Lose one":            {{"_.....", "......", "_."}},
	"One press, one shot": {{"tab down d down d p _ 0.3s", "_...", "F F F _...", "MMM _...", ":enable_fireOnce enter _...", ":disable_fire enter :enable_fireOnce enter :enable_fireFast enter :enable_fireSure enter _..."}},

	"Sent, and read": {{".", "p 1s"}, {".", "p 1s"}},
	"Too slow":       {{"tab down down down down down down s d p 1.5s", "p 2s", ":enable_sprayOnSpark enter p 2s", ":enable_sprayOnSpark enter :enable_sprayOnFlame enter p 2s", ":move_spray_before_strike enter p 2s"}},

	"The crash":                {{"..", "."}},
	"Check, at the right time": {{"tab J p 2.5s", "p 3.5s", "tab down d p 2.5s", "tab J J p 3.5s"}},

	"Count them":         {{"...", ".."}},
	"Skip the full ones": {{"tab i Full enter esc down down i Full enter p 1s", "p 1s", ":disable_water enter p 1s", ":insert_Rose_Full enter :insert_Fern_Full enter p 1s"}},

	"Take a passenger": {{":insert_Gull_Parent_{entity:Ship} enter p 1.5s", "p 1.5s"}},
	"An old value":     {{">", "."}, {">", "."}, {">", "<"}},
	"Fix the gull":     {{"tab down J p 1.5s", "p 1.5s", "tab d p 1.5s"}},

	"One long wait":      {{">", "."}},
	"A little at a time": {{"tab e 2 enter p 1.2s", "p 0.2s", "tab e 0 enter p 1s"}},
	"It looks fine":      {{"p 0.7s", "."}},
	"Fix the kettle":     {{"down e 1 enter p 0.7s", "p 1s", ":disable_brew enter p 1s"}},

	"Night comes":   {{".", ":set_Sky.light=0 enter ."}, {":set_Sky.light=0 enter p 0.7s", "p 1s"}},
	"Hear it chime": {{"...", ".."}, {"..", "."}},

	"The change":    {{"_. >>", "..>>", "_.."}, {"p 0.7s", "."}},
	"Play it again": {{":state_Game_over enter .", ":state_Game_over enter"}, {":state_Game_playing enter .", "p 0.5s"}},

	"The cascade":   {{">", "."}},
	"Stop the fire": {{"tab i Wet enter .", ".", ":insert_Yew_Wet enter ."}},

	"See it happen": {{":despawn_Knight enter", ":despawn_Sword enter :despawn_Crown enter"}},
	"A new owner":   {{":relate_Sword_OwnedBy_Squire enter", ":despawn_Knight enter"}, {":despawn_Knight enter", ":despawn_Crown enter"}},

	"The missing cookies":  {{"p 2s", "p 1s"}},
	"Stop when it happens": {{"tab b }", "p 1s p", "}"}, {"<", ">"}},
	"Fix the cause":        {{"tab i Keeps enter p 2s", "p 2s", ":disable_tidy enter p 2s", "tab i Fresh enter p 2s"}},

	"Count the lines":      {{"''''''''", "'''''''", ">", "."}, {"'", ">"}},
	"A large component":    {{"'''''", "''''"}},
	"Counted and measured": {{"p 1.2s", "..."}},

	"Count the bytes":           {{">", "."}},
	"A field in place of a tag": {{"tab down d down d p 1s", "p 1s", "tab down d p 1s", "tab down down d p 1s", "... :disable_useTag enter :enable_useField enter p 1s"}},

	"Stages":           {{":move_shop_after_getHungry enter .", ".", ":move_growFur_before_shop enter ."}},
	"Needless waiting": {{">>", ">", "."}, {">>", ">"}},
}

func TestEveryLessonCanBePlayedToItsEndAndInNoWrongWay(t *testing.T) {
	for _, lesson := range lessons.BuiltIn() {
		t.Run(lesson.Name, func(t *testing.T) {
			t.Parallel()
			kept := filepath.Join(t.TempDir(), "progress.txt")
			synctest.Test(t, func(t *testing.T) {
				l := sit(t, settings.Default(), kept, lesson)
				for i, page := range lesson.Pages {
					l.expect(page.Heading, fmt.Sprintf("%d/%d", i+1, len(lesson.Pages)))
					l.expectFit()
					l.answer(page)
					l.solve(page)
					l.press("N")
				}
			})
			if places, err := progress.Load(kept); err != nil || !places[lesson.Name].Done {
				t.Errorf("the progress is %v, %v", places, err)
			}
		})
	}
}

func (l *learner) answer(page format.Page) {
	right := ""
	for i, answer := range page.Answers {
		if digit := strconv.Itoa(i + 1); answer.Right {
			right = digit
		} else {
			l.press(digit)
			l.expectStuck(page)
			l.press("enter")
		}
	}
	l.press(right)
	l.expectFit()
}

func (l *learner) solve(page format.Page) {
	goals := solutions[page.Heading]
	if len(goals) != len(page.Goals) {
		l.Fatalf("%q has %d goals, and %d solutions", page.Heading, len(page.Goals), len(goals))
	}
	for range page.Hints {
		l.press("H")
		l.expect("Hint: ")
		l.expectFit()
	}
	reach := func(count int) {
		l.press("R")
		for _, earlier := range goals[:count] {
			l.press(earlier[0])
		}
	}
	for i, keys := range goals {
		const nothing = "5s"
		for _, wrong := range append([]string{nothing}, keys[1:]...) {
			reach(i)
			l.press(wrong)
			l.expectReached(i, wrong)
			l.expectStuck(page)
		}
		reach(i + 1)
		l.expectReached(i+1, keys[0])
	}
}

func (l *learner) expectReached(goals int, keys string) {
	l.Helper()
	if got := strings.Count(l.guide(), "✓"); got != goals {
		l.Errorf("after %q, %d goals are reached, want %d:\n%s", keys, got, goals, l.screen())
	}
	l.expectFit()
}

func (l *learner) expectStuck(page format.Page) {
	l.Helper()
	l.press("N")
	l.expect(page.Heading, "Not yet")
	l.expectFit()
}

// expectFit fails if the page has to be scrolled, or a line of it is cut.
func (l *learner) expectFit() {
	l.Helper()
	if guide := l.guide(); strings.Contains(guide, " more: ") || strings.Contains(guide, "…│") {
		l.Errorf("the page does not fit:\n%s", l.screen())
	}
}

package submission

import (
	"strings"
	"testing"
)

func TestAnExerciseOfTheSameNameInAnotherCourseIsNotMarked(t *testing.T) {
	builtIn, own, copied := freeze, freeze, freeze
	builtIn.Workspace, own.Workspace, copied.Workspace = "ecs-practice", "ecs-practice-week3", "ecs-practice-week3"
	own.IsNotBuiltIn = true
	handInOf := func(folder, key, text string) string {
		return texts{"hand-in.txt": "\ufeffhand-in: 1\r\nFolder: " + folder + " \r\n", "scripts/freeze/freeze.ts" + key: text}.zip()
	}
	work := func(files texts) texts {
		files["ecs-sandbox-work.txt"], files["projects/my-game-1/src/main.ts"] = "work: 1", "a game"
		return texts{"work.zip": files.zip()}
	}
	both := work(texts{"ecs-practice/freeze/freeze.ts@1h": "of the sandbox", "ecs-practice-week3/freeze/freeze.ts@2h": "of week3", "ecs-practice-week4/freeze/freeze.ts@3h": "of week4"})
	for _, test := range []struct {
		wanted Wanted
		sent   texts
		want   string
	}{
		{builtIn, both, "of the sandbox"},
		{own, both, "of week3"},
		{own, texts{"a.zip": handInOf("ecs-practice-week3", "", "of week3"), "b.zip": handInOf("ecs-practice", "@1h", "later")}, "of week3"},
		{own, texts{"a.zip": handInOf("ecs-practice-handout", "", "renamed")}, "renamed"},
		{own, texts{"a.zip": handInOf("ecs-practice-week3", "", "old"), "freeze.ts@1h": "sent loose"}, "sent loose"},
		{copied, texts{"a.zip": handInOf("ecs-practice", "", "the same exercise")}, "the same exercise"},
		{own, texts{"a.zip": handInOf("ecs-practice", "", "code")}, "this is for the built-in exercise"},
		{own, texts{"ecs-practice-a/freeze/freeze.ts": "a", "ecs-practice-b/freeze/freeze.ts@1h": "b"}, "these are for different courses"},
		{own, work(texts{"courses/week3/freeze/answer.ts": "model"}), "has no work on freeze.ts"},
	} {
		answer := test.sent.answers(test.wanted)[0]
		got := ""
		if answer.Problem != nil {
			got = answer.Problem.Error()
		} else {
			got = string(answer.Files[answer.Entry].Data)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

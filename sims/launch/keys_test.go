package launch

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs"
)

func ExampleParseKeys() {
	script, _ := ParseKeys("KeyD@1-2, space@2, KeyD@3")
	for frame := 1; frame <= 4; frame++ {
		for _, event := range script.Events(frame) {
			fmt.Println(frame, event.Key, event.Kind == ecs.Press)
		}
	}
	// Output:
	// 1 KeyD true
	// 2 Space true
	// 3 Space false
	// 4 KeyD false
}

var badScripts = map[string]string{
	"d@1":                       `unknown key "d". Did you mean "KeyD"?`,
	"up@1":                      `Did you mean "ArrowUp"?`,
	"KeyD@1,Spcae@2":            `Did you mean "Space"?`,
	"KeyD":                      "as in KeyD@12 or KeyD@1-60",
	"KeyD@1-":                   "needs a frame",
	"KeyD@99999999999999999999": "needs a frame",
	"KeyD@0":                    "the first frame is 1",
	"KeyD@9-3":                  "write KeyD@3-9",
}

func TestBadScripts(t *testing.T) {
	for list, want := range badScripts {
		if _, err := ParseKeys(list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", list, err, want)
		}
	}
}

func FuzzParseKeys(f *testing.F) {
	f.Add("KeyD@1-60,Space@12,KeyD@30-70,KeyD@1,MouseLeft@3")
	for list := range badScripts {
		f.Add(list)
	}
	f.Fuzz(func(t *testing.T, list string) {
		script, err := ParseKeys(list)
		if err != nil {
			return
		}
		if again, err := ParseKeys(script.String()); err != nil || again.String() != script.String() {
			t.Fatalf("%s reads back as %s, %v", script, again, err)
		}
		down := map[ecs.Key]bool{}
		for frame := 1; frame < 80; frame++ {
			for _, event := range script.Events(frame) {
				down[event.Key] = !down[event.Key]
			}
			for _, span := range script.spans {
				if down[span.key] != script.holds(span.key, frame) {
					t.Fatalf("%s is wrong in frame %d", span.key, frame)
				}
			}
		}
	})
}

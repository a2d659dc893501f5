package value

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const nested = `{"at":{"x":1,"y":2},"tags":["a","b"],"next":null}`

func TestReplace(t *testing.T) {
	for _, c := range []struct{ path, next, want string }{
		{"at.x", `5`, `{at: {x: 5, y: 2}, tags: ["a", "b"], next: null}`},
		{"AT", `{"Y":5}`, `{at: {x: 1, y: 5}, tags: ["a", "b"], next: null}`},
		{"tags.1", `"c"`, `{at: {x: 1, y: 2}, tags: ["a", "c"], next: null}`},
		{"tags", `[]`, `{at: {x: 1, y: 2}, tags: [], next: null}`},
		{"next", `7`, `{at: {x: 1, y: 2}, tags: ["a", "b"], next: 7}`},
		{"at.x", `"five"`, `at.x must be a number, not "five".`},
		{"tags.2", `"c"`, `tags.2 does not exist: the list has 2 items, counted from 0.`},
		{"at.x.z", `1`, `at.x.z does not exist: a number has no fields.`},
		{"tag", `[]`, `tag does not exist. Did you mean "tags"?`},
	} {
		original := parse(t, nested)
		replaced, err := Replace(original, strings.Split(c.path, "."), parse(t, c.next))
		got := replaced.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want || !original.Equal(parse(t, nested)) {
			t.Errorf("%s = %s gives %s, and leaves %s", c.path, c.next, got, original)
		}
	}
}

func TestMergeAndDifferences(t *testing.T) {
	defaults := parse(t, nested)
	var found []string
	Differences(defaults, Merge(defaults, parse(t, `{"at":{"y":3},"tags":["c"]}`)), nil, func(fields []string, a, b Value) bool {
		found = append(found, fmt.Sprint(fields, a, b))
		return true
	})
	if want := []string{"[at y] 2 3", `[tags] ["a", "b"] ["c"]`}; !slices.Equal(found, want) {
		t.Errorf("%q", found)
	}
}

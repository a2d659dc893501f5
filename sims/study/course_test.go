package study

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons"
	"github.com/ecs-sandbox/ecs-sandbox/sims/lessons/format"
)

// FuzzCourse adds a file to a sound course, or replaces one. It may also rename the folder of the first exercise.
func FuzzCourse(f *testing.F) {
	for name, content := range twoSteps {
		f.Add("9-one", name, content)
	}
	f.Add("3. One", "1-intro/a.LESSON", "lesson: 1\ntitle: T\n# Page\nWords.")
	f.Add("one", "one/lib/Wrong.ts", "import './shared.js'")
	f.Add("one", "one/picture.png", "\x89PNG'./\xff\x00'")
	f.Add("one", "10-two/task.txt", "task: 1\ntitle: T\npanels: fixed steps\nselect: Bo\ncontinues: ONE\n```\ncode\n```\nhint: {play}\nthen: *Good*")
	f.Fuzz(func(t *testing.T, first, name, content string) {
		if !fs.ValidPath(first+"/"+name) || strings.Contains(content, "recording") { // A recording is read from the disk.
			return
		}
		files := fstest.MapFS{}
		for name, content := range twoSteps {
			files[strings.Replace(name, "9-one", first, 1)] = &fstest.MapFile{Data: []byte(content)}
		}
		files[name] = &fstest.MapFile{Data: []byte(content)}
		course, err := loadCourse(files, ".", func(file string) (*lessons.Lesson, error) {
			data, _ := files.ReadFile(filepath.ToSlash(file))
			lesson, err := format.Read(file, bytes.NewReader(data))
			return &lessons.Lesson{Lesson: lesson, Name: file}, err
		})
		if err != nil {
			return
		}
		for handout := range NewWorkspace(course, "mine").Handouts() {
			if !fs.ValidPath(handout) {
				t.Errorf("the learner gets %q, which is outside their folder", handout)
			}
		}
		for _, e := range course.Exercises() {
			for given := range e.Given {
				if strings.EqualFold(given, answerFile) && !strings.Contains(content, "answer") {
					t.Errorf("%s gives the learner %s", e.Name, given)
				}
			}
		}
	})
}

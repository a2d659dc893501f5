package userfile_test

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func TestNoCellBecomesAFormula(t *testing.T) {
	for words, want := range map[string]string{
		"ada.ts": "ada.ts", "a-b=c.ts": "a-b=c.ts",
		"=1+1.ts": "'=1+1.ts", "+1": "'+1", "-1": "'-1", "@a": "'@a", "a; =1": "a;' =1",
		"\t=1": `\t=1`, "\r=1": `\r=1`, "a;=1": "a;'=1",
	} {
		if got := userfile.Cell(words); got != want {
			t.Errorf("%q gave %q, want %q", words, got, want)
		}
	}
}

func TestASheetChangesItsFileOnlyWhenItIsSaved(t *testing.T) {
	for name, test := range map[string]struct {
		text, want string
		saved      bool
	}{
		"dropped":      {"new", "old", false},
		"saved":        {"new", "new", true},
		"beyond ASCII": {"café", "\ufeffcafé", true},
	} {
		t.Run(name, func(t *testing.T) {
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatal(err)
				}
			}
			path := filepath.Join(t.TempDir(), "a.csv")
			must(os.WriteFile(path, []byte("old"), 0o666))
			sheet, err := userfile.NewSheet(path, userfile.NewKind("a table", "^old"))
			must(err)
			_, err = io.WriteString(sheet, test.text)
			must(err)
			if test.saved {
				must(sheet.Save())
			}
			sheet.Close()
			got, _ := os.ReadFile(path)
			if files, _ := os.ReadDir(filepath.Dir(path)); string(got) != test.want || len(files) != 1 {
				t.Errorf("the file holds %q, and the folder %v", got, files)
			}
		})
	}
}

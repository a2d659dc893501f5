package kept

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	brief  = "ecs-sandbox recording 1\n"
	edited = brief + "edit 0 end {}\n"
)

var long = brief + strings.Repeat("#", 20_000)

// A user leaves one run a minute.
type user struct {
	*testing.T
	store *Store
	now   time.Time
}

func newUser(t *testing.T, limits Limits) *user {
	return &user{t, &Store{Folder: filepath.Join(t.TempDir(), "runs"), Limits: limits}, time.Unix(1e9, 0)}
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) open(name, recording string) *userfile.File {
	u.Helper()
	path, err := u.store.NewPath()
	u.must(err)
	file, err := userfile.Start(path, userfile.Recording, []byte(recording))
	u.must(err)
	u.now = u.now.Add(time.Minute)
	u.must(Label{Name: name}.Save(path, u.now))
	return file
}

func (u *user) leave(names, recording string) {
	u.Helper()
	for name := range strings.FieldsSeq(names) {
		u.must(u.open(name, recording).Close())
	}
}

func (u *user) has(want string) {
	u.Helper()
	var names []string
	for _, run := range u.store.List() {
		names = append(names, run.Name)
	}
	files, _ := os.ReadDir(u.store.Folder)
	if got := strings.Join(names, " "); got != want || len(files) != 2*len(names) {
		u.Errorf("the store has %q in %d files, want %q", got, len(files), want)
	}
}

func TestTheOldestRunsGoAndBriefOnesFirst(t *testing.T) {
	u := newUser(t, Limits{Runs: 5, TotalBytes: 1 << 20})
	u.leave("play", long)
	u.leave("a b c d e f", brief)
	u.has("f e d c play")
	u.leave("1 2 3 4 5", long)
	u.has("5 4 3 2 1")
}

func TestOnlyRunsWithEditsPushOutOneWithEdits(t *testing.T) {
	for limit, limits := range map[string]Limits{
		"count": {Runs: 2, TotalBytes: 1 << 20},
		"size":  {Runs: 100, TotalBytes: 50_000, RunBytes: 25_000},
	} {
		t.Run(limit, func(t *testing.T) {
			u := newUser(t, limits)
			longAndEdited := edited + long
			u.leave("A B", longAndEdited)
			u.leave("1 2 3 4", long)
			u.has("4 3 B A")
			u.leave("C", longAndEdited)
			u.leave("5", long)
			u.has("5 C 4 B")
		})
	}
}

func TestRoomIsLeftForTheNewRunToGrow(t *testing.T) {
	u := newUser(t, Limits{Runs: 10, TotalBytes: 1000, RunBytes: 400})
	u.leave("a b c d", brief+strings.Repeat("#", 250))
	u.has("d c b")
}

func TestAnOpenRunStaysAndIsListedLast(t *testing.T) {
	u := newUser(t, Limits{Runs: 2, TotalBytes: 1 << 20})
	u.leave("a", brief)
	defer u.open("open", brief).Close()
	u.has("a open")
	u.leave("b c", brief)
	u.has("c open")
}

func TestALabelIsReadWhateverWasThereBefore(t *testing.T) {
	u := newUser(t, Limits{Runs: 5, TotalBytes: 1 << 20})
	u.leave(strings.Repeat("long", 100), brief)
	path := u.store.List()[0].Recording
	u.must(Label{Name: "short", Frame: 7}.Save(path, u.now))
	u.has("short")
	if got, want := u.store.List()[0].Summary(u.now.Add(3*time.Hour)), "frame 7, 3 hours ago"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	for _, other := range []string{"", "{", `{"version": 2}`} {
		u.must(os.WriteFile(labelPath(path), []byte(other), 0o600))
		if runs := u.store.List(); len(runs) > 0 {
			t.Errorf("the label %q gave %v", other, runs)
		}
	}
}

func TestAFolderThatCannotBeMadeGivesOneNotice(t *testing.T) {
	store := NewStore(filepath.Join(os.DevNull, "runs"))
	_, err := store.NewPath()
	if first, second := store.Notice(err), store.Notice(err); !strings.Contains(first, "not being kept") || second != "" {
		t.Errorf("the notices are %q and %q", first, second)
	}
}

package browser

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

// A link is from a stranger. It may open the course, a built-in sim or the run within it, and nothing else.
func FuzzLink(f *testing.F) {
	link, _ := Link("", []byte("ecs-sandbox recording 3\n"))
	f.Add("run", strings.TrimPrefix(link, "#run/"))
	for _, seed := range []string{"learn/delta", " Practice/fall/", "sim/BOIDS", "learn/--check", "course/../week3 (1).zip", "course/a%2F.zip"} {
		f.Add(seed, "")
	}
	f.Fuzz(func(t *testing.T, link, fetched string) {
		v, request := newVisit(t), []string{"link", link}
		if fetched != "" {
			request = append(request, v.given("fetched", fetched))
		}
		switch args, err := v.CommandLine(request); {
		case err != nil:
		case len(args) == 1 && slices.Contains(append([]string{"learn", "practice"}, v.Sims...), args[0]):
		case len(args) == 2 && (args[0] == "learn" || args[0] == "practice") && !strings.ContainsAny(args[1], `./\`) && args[1][0] != '-':
		case len(args) == 2 && args[0] == "replay" && filepath.Dir(args[1]) == os.TempDir():
		default:
			t.Errorf("it leads to %q", args)
		}
	})
}

// Whatever a zip holds, the visitor's own script is still in their home afterwards. The files are given as PATH=TEXT|PATH=TEXT.
func FuzzZip(f *testing.F) {
	for _, seed := range []string{
		"work/ecs-sandbox-work.txt=work: 1|work/projects/game/src/main.ts=theirs|work/ecs-practice/progress.txt=\"fall\" page 2 done",
		"ecs-sandbox-work.txt=work: 1|projects=a file in the place of a folder",
		"hand-in.txt=hand-in: 1\nfolder: ecs-practice|scripts/fall/fall.ts=code|progress/exercises.txt=progress: 2\n\"rise\" page 1 right 1|progress/lessons.txt=",
		"src/main.ts=theirs|.source=0",
		"week3/01-a.lesson=lesson: 1\ntitle: A\n# One\nLook.|week3/01-a.ts=",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		files := fstest.MapFS{}
		for entry := range strings.SplitSeq(list, "|") {
			name, text, _ := strings.Cut(entry, "=")
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
		zip, err := userfile.Zip(files)
		if err != nil {
			return
		}
		const own = "// the visitor's own"
		v := newVisit(t)
		v.save("projects/game/src/main.ts", own)
		v.save(progressFile, "progress: 2\n\"fall\" page 1 done\n")
		args, err := v.CommandLine([]string{"open", v.given("game.zip", string(zip))})
		if err == nil && len(args) > 0 && !slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, v.Home) }) {
			t.Errorf("it leads to %q", args)
		}
		home := os.DirFS(v.Home)
		for name := range userfile.Walk(home) {
			if content, _ := fs.ReadFile(home, name); string(content) == own {
				return
			}
		}
		t.Error("the visitor's script is lost")
	})
}

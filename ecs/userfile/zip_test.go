package userfile_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func plenty() *userfile.Room { return &userfile.Room{Bytes: 1 << 20, Files: 10} }

// rawZip gives each file the content "text", whatever size its header declares.
func rawZip(t testing.TB, headers ...zip.FileHeader) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for _, header := range headers {
		header.CRC32, header.CompressedSize64 = crc32.ChecksumIEEE([]byte("text")), 4
		if header.UncompressedSize64 == 0 {
			header.UncompressedSize64 = 4
		}
		entry, err := archive.CreateRaw(&header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = entry.Write([]byte("text")) // A folder takes none.
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

func TestAZipKeepsContentAndTimes(t *testing.T) {
	saved := time.Date(2026, 3, 2, 10, 0, 1, 0, time.FixedZone("", 3600))
	data, err := userfile.Zip(fstest.MapFS{"b/学生.ts": {Data: []byte("code"), ModTime: saved}, "a.txt": {}})
	if err != nil {
		t.Fatal(err)
	}
	files, err := userfile.Unzip(data, plenty())
	if got := files["b/学生.ts"]; err != nil || len(files) != 2 || string(got.Data) != "code" || !got.ModTime.Equal(saved) {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestUnzipGivesPlainNamesOfFilesOnly(t *testing.T) {
	link := zip.FileHeader{Name: "link.ts"}
	link.SetMode(fs.ModeSymlink)
	headers := []zip.FileHeader{link}
	for _, name := range []string{`win\a.ts`, `win\`, "folder/", "./dot.ts", "\x90l\x8ave.ts", "mac/E\u0301.ts", "__MACOSX/a.ts", "mac/._a.ts", "mac/.DS_Store"} {
		headers = append(headers, zip.FileHeader{Name: name})
	}
	files, err := userfile.Unzip(rawZip(t, headers...), plenty())
	if got, want := slices.Sorted(maps.Keys(files)), []string{"dot.ts", "mac/É.ts", "win/a.ts", "Élève.ts"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}

func TestUnzipSaysWhyItRefuses(t *testing.T) {
	for want, data := range map[string][]byte{
		"this is not a zip":             rawZip(t, zip.FileHeader{Name: "a"})[:40],
		`the path ../\x1b.ts leads out`: rawZip(t, zip.FileHeader{Name: "..\\\x1b.ts"}),
		"the path /a.ts leads out":      rawZip(t, zip.FileHeader{Name: "/a.ts"}),
		"the path C:/a.ts leads out":    rawZip(t, zip.FileHeader{Name: `C:\a.ts`}),
		"a.ts has a password":           rawZip(t, zip.FileHeader{Name: "a.ts", Flags: 1}),
		"two files are called a/b":      rawZip(t, zip.FileHeader{Name: "a/b"}, zip.FileHeader{Name: `a\b`}),
		"more than the 1 MiB":           rawZip(t, zip.FileHeader{Name: "a", UncompressedSize64: 1 << 63}),
		"liar cannot be read":           rawZip(t, zip.FileHeader{Name: "liar", UncompressedSize64: 1}),
	} {
		if _, err := userfile.Unzip(data, plenty()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFolderIsRefusedForTheSameNamesAsAZip(t *testing.T) {
	for want, folder := range map[string]fstest.MapFS{
		"the path /a.ts leads out":       {`\a.ts`: {}},
		"the path a/../../b leads out":   {`a\..\..\b`: {}},
		"two files are called \u00c9.ts": {"E\u0301.ts": {}, "\u00c9.ts": {}},
		"two files are called a/b":       {"a/b": {}, `a\\b`: {}},
	} {
		if _, err := userfile.ListFolder(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestZipsShareTheirRoom(t *testing.T) {
	data := rawZip(t, zip.FileHeader{Name: "a"}, zip.FileHeader{Name: "b"})
	for want, room := range map[string]*userfile.Room{"2 files, and there is room for 1": {Bytes: 99, Files: 3}, "take more than": {Bytes: 15, Files: 9}} {
		if _, err := userfile.Unzip(data, room); err != nil {
			t.Fatal(err)
		}
		if _, err := userfile.Unzip(data, room); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAZipReplacesOnlyItsOwnKind(t *testing.T) {
	path, mine := filepath.Join(t.TempDir(), "a.zip"), userfile.ZipKind("mine", "a.txt")
	data, _ := userfile.Zip(fstest.MapFS{"z.txt": {}, "a.txt": {}, "m.txt": {}})
	for range 2 {
		if err := userfile.Write(path, mine, data); err != nil {
			t.Fatal(err)
		}
	}
	if userfile.Write(path, userfile.ZipKind("another", "z.txt"), data) == nil {
		t.Error("another writer replaced it")
	}
}

// checkUnzip checks what any data must give: an error that is safe to print, or files that
// fit their room, have plain paths, and come back the same from a new zip.
func checkUnzip(t *testing.T, data []byte) {
	room := plenty()
	files, err := userfile.Unzip(data, room)
	if err != nil {
		if err.Error() != english.Safe(err.Error()) {
			t.Errorf("the error %q has control codes", err)
		}
		return
	}
	for name, file := range files {
		if !fs.ValidPath(name) || name == "." || strings.Contains(name, `\`) {
			t.Errorf("a file is called %q", name)
		}
		room.Bytes += int64(len(file.Data))
	}
	if room.Bytes > plenty().Bytes || room.Files+len(files) != plenty().Files {
		t.Errorf("%d files have not taken their room: %+v", len(files), room)
	}
	packed, err := userfile.Zip(files)
	must(t, err)
	again, err := userfile.Unzip(packed, plenty())
	if err != nil || !maps.EqualFunc(again, files, func(a, b *fstest.MapFile) bool { return bytes.Equal(a.Data, b.Data) }) {
		t.Errorf("%q came back as %q, %v", slices.Sorted(maps.Keys(files)), slices.Sorted(maps.Keys(again)), err)
	}
}

func FuzzUnzip(f *testing.F) {
	packed, _ := userfile.Zip(fstest.MapFS{"src/main.ts": {Data: bytes.Repeat([]byte("let a\n"), 50)}, "empty": {}})
	f.Add(packed)
	f.Add(rawZip(f, zip.FileHeader{Name: "folder/"}, zip.FileHeader{Name: "\x90l\x8ave.ts"}, zip.FileHeader{Name: "__MACOSX/a"}))
	f.Add(rawZip(f, zip.FileHeader{Name: "huge", UncompressedSize64: 1 << 40}))
	f.Add(rawZip(f, zip.FileHeader{Name: "liar", UncompressedSize64: 1}, zip.FileHeader{Name: "locked", Flags: 1}))
	f.Fuzz(checkUnzip)
}

// Changing the bytes of a zip mostly breaks it, so this changes only the names in a sound one.
func FuzzNamesInAZip(f *testing.F) {
	for _, names := range [][2]string{{"a/b", `a\b`}, {"./a", "b/../../c"}, {"E\u0301.ts", "\x90.ts"}, {`C:\a`, "._a"}, {"", "\x1b/"}} {
		f.Add(names[0], names[1])
	}
	f.Fuzz(func(t *testing.T, first, second string) {
		checkUnzip(t, rawZip(t, zip.FileHeader{Name: fmt.Sprintf("%.200s", first)}, zip.FileHeader{Name: fmt.Sprintf("%.200s", second)}))
	})
}

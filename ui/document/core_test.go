package document_test

import (
	"fmt"
	"testing"

	"pairlab/model"
	"pairlab/ui/document"
	"pairlab/ui/document/disk"
)

type number int

func (n number) Text() string              { return fmt.Sprint(int(n)) }
func (number) Problems() model.Diagnostics { return nil }

func start() *document.Core[number] {
	return document.New(document.Kind[number]{Noun: "number"}, disk.Unsaved("n", "0"), 0)
}

func wantNow(t *testing.T, c *document.Core[number], want number) {
	t.Helper()
	if c.Now() != want || c.Dirty() != (want != 0) {
		t.Fatalf("the state is %d (dirty: %t), want %d", c.Now(), c.Dirty(), want)
	}
}

func TestUndoAndRedoReturnToAmendedStates(t *testing.T) {
	c := start()
	c.Amend(1)
	c.Do("edit", 2)
	c.Amend(3)
	if label, ok := c.Undo(); label != "edit" || !ok || !c.Undone() || c.Turn() != 2 || c.Revision() != 4 {
		t.Fatalf("undid %q, %t; turn %d, revision %d", label, ok, c.Turn(), c.Revision())
	}
	wantNow(t, c, 1)
	c.Redo()
	wantNow(t, c, 3)
}

func TestADraftIsOneStepAndComesBeforeTheNext(t *testing.T) {
	c := start()
	c.ShowDraft("type", 1)
	c.ShowDraft("type", 2)
	if c.Base() != 0 {
		t.Fatalf("the base is %d", c.Base())
	}
	c.Do("edit", 3)
	c.Undo()
	wantNow(t, c, 2)
	c.Undo()
	wantNow(t, c, 0)
}

func TestOnlyAStepEndsRedo(t *testing.T) {
	c := start()
	c.Do("edit", 1)
	c.Undo()
	c.ShowDraft("type", 5)
	c.Cancel()
	c.Commit()
	c.Redo()
	wantNow(t, c, 1)
	c.Undo()
	c.Do("other", 2)
	if _, ok := c.Redo(); ok {
		t.Fatal("redo outlived a new step")
	}
}

func TestTheOldestStepGoesPastTheLimit(t *testing.T) {
	c := start()
	for i := range number(document.MaxSteps + 1) {
		c.Do("edit", i+1)
	}
	for more := true; more; {
		_, more = c.Undo()
	}
	wantNow(t, c, 1)
}

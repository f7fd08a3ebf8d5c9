package parcels

import "testing"

func TestABegunKiloIsPaidFor(t *testing.T) {
	if cost := Cost(1001); cost != 500 {
		t.Errorf("1001 grams cost %d cents, want 500", cost)
	}
}

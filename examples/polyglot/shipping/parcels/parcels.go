// Package parcels prices a delivery.
package parcels

import "example.com/shipping/rates"

// Cost is in cents. Every kilo that is begun is paid for.
func Cost(grams int) int {
	return (grams + 999) / 1000 * rates.PerKilo
}

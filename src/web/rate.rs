//! Token buckets, which allow a burst and then a steady rate.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::page::refusal::Refusal;
use crate::sys::sync::lock;

/// A bucket holds this long's worth of tokens.
const BURST: Duration = Duration::from_secs(10);

/// One sender's allowance, kept as the time at which it will be whole again.
pub(super) struct Bucket {
    full_at: Instant,
}

impl Bucket {
    pub(super) fn new(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// Spends what takes `cost` to earn back.
    pub(super) fn spend(&mut self, cost: Duration, now: Instant) -> Result<(), Refusal> {
        let full_at = self.full_at.max(now) + cost.min(BURST);
        if full_at > now + BURST {
            return Err(Refusal::TooFast);
        }
        self.full_at = full_at;
        Ok(())
    }
}

/// A bucket for each client address.
pub(super) struct Limiter {
    interval: Duration,
    buckets: Mutex<HashMap<IpAddr, Bucket>>,
}

impl Limiter {
    pub(super) fn new(per_second: u32) -> Self {
        Self { interval: Duration::from_secs(1) / per_second, buckets: Mutex::default() }
    }

    pub(super) fn spend(&self, address: IpAddr, requests: u32, now: Instant) -> Result<(), Refusal> {
        let mut buckets = lock(&self.buckets);
        // A full bucket is the same as none, so those go before the map grows.
        if buckets.len() == buckets.capacity() {
            buckets.retain(|_, bucket| bucket.full_at > now);
        }
        buckets.entry(subscriber(address)).or_insert(Bucket::new(now)).spend(self.interval * requests, now)
    }
}

/// An IPv6 subscriber has a whole /64 to choose addresses from.
fn subscriber(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_subscriber_gets_a_burst_and_then_the_rate() {
        let (limiter, start) = (Limiter::new(2), Instant::now());
        let allowed = |address: &str, seconds| {
            let now = start + Duration::from_secs(seconds);
            (0..100).filter(|_| limiter.spend(address.parse().unwrap(), 1, now).is_ok()).count()
        };
        assert_eq!(allowed("2001:db8::1", 0), 20);
        assert_eq!(allowed("2001:db8::2", 0), 0);
        assert_eq!(allowed("2001:db8:0:1::1", 0), 20);
        assert_eq!(allowed("2001:db8::1", 3), 6);
        assert_eq!(allowed("2001:db8::1", 1000), 20);
    }
}

//! The brains that both the platformer and the top-down world have.

macro_rules! hunter {
    () => {
        fn threat(&self) -> Threat {
            Threat::of(Range::Chase)
        }

        fn adapt(&mut self, _: &Level) {
            self.forget_level();
        }

        fn is_harmful(&self) -> bool {
            true
        }

        fn states_only_report(&self) -> bool {
            true
        }

        fn interrupt(&mut self, _: u32) {
            self.interrupt();
        }

        fn is_finished(&self) -> Option<bool> {
            Some(self.state() == crate::HunterState::Arrived)
        }

        fn is_blocked(&self) -> Option<bool> {
            Some(self.state() == crate::HunterState::Unreachable)
        }
    };
}

macro_rules! guard {
    () => {
        fn route(&self) -> &[Cell] {
            &self.params().duty.route
        }

        fn adapt(&mut self, level: &Level) {
            self.adapt(level);
        }

        fn attack(&self) -> Option<&AttackParams> {
            Some(&self.params().duty.attack)
        }

        fn interrupt(&mut self, _: u32) {
            self.watch.interrupt();
            self.legs.interrupt();
        }

        fn is_finished(&self) -> Option<bool> {
            (self.state() == crate::GuardState::Search).then_some(self.watch.has_searched)
        }

        fn is_blocked(&self) -> Option<bool> {
            self.legs.is_blocked()
        }
    };
}

macro_rules! runner {
    () => {
        fn adapt(&mut self, _: &Level) {
            self.legs.forget_level();
        }

        fn states_only_report(&self) -> bool {
            true
        }

        fn interrupt(&mut self, _: u32) {
            self.legs.interrupt();
        }

        fn is_finished(&self) -> Option<bool> {
            Some(self.state() == crate::RunnerState::Rest)
        }

        fn is_blocked(&self) -> Option<bool> {
            Some(self.state() == crate::RunnerState::Cornered)
        }
    };
}

macro_rules! companion {
    () => {
        fn adapt(&mut self, _: &Level) {
            self.legs.forget_level();
        }

        fn attack(&self) -> Option<&AttackParams> {
            Some(&self.params().escort.attack)
        }

        fn is_friendly(&self) -> bool {
            true
        }

        fn interrupt(&mut self, _: u32) {
            self.escort.arm.wound_up = 0;
            self.legs.interrupt();
        }

        fn is_blocked(&self) -> Option<bool> {
            self.legs.is_blocked()
        }
    };
}

pub(in crate::sim::brains) use {companion, guard, hunter, runner};

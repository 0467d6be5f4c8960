//! Makes [`Brain`](super::Brain) from the table: the enum, and each method that only passes a call on.

macro_rules! conversions {
    ($($variant:ident($type:ty),)+) => {$(
        impl From<$type> for Brain {
            fn from(brain: $type) -> Self {
                Self::$variant(Box::new(brain))
            }
        }

        impl TryFrom<Brain> for $type {
            type Error = Error;

            fn try_from(brain: Brain) -> Result<Self, Error> {
                let Brain::$variant(brain) = brain else {
                    let message = format!("is a {} {:?}; convert it to that type", brain.world(), brain.name());
                    return Err(Error::Invalid { key: "brain", message });
                };
                Ok(*brain)
            }
        }
    )+};
}
pub(super) use conversions;

macro_rules! brains {
    ($($variant:ident($type:ty) = $world:ident $name:literal { $($answers:tt)* })+) => {
        $(impl Driver for $type { $($answers)* })+

        /// What drives an actor of a [`Sim`](crate::Sim). Each built-in brain converts into one, and
        /// its [`Params`] are those of the brain inside.
        ///
        /// ```
        /// use baddie::{Brain, ParamValue, Params, World};
        ///
        /// let mut alma = Brain::named(World::Topdown, "alma").ok_or("no such brain")?;
        /// alma.set("roll_speed", ParamValue::Number(10.0))?;
        /// assert_eq!((alma.name(), alma.state()), ("alma", "charge"));
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub enum Brain {
            $(
                #[doc = concat!("`", $name, "` in [`World::", stringify!($world), "`].")]
                $variant(Box<$type>),
            )+
            /// One from a [`Blueprint`](crate::blueprint::Blueprint). Its parameters are those that its design names.
            Custom(Box<Custom>),
        }

        conversions!($($variant($type),)+ Custom(Custom),);

        impl Brain {
            /// The world and name of every built-in brain.
            pub const ALL: &'static [(World, &'static str)] = &[$((World::$world, $name)),+];

            /// The built-in brain of this name, with its default parameters.
            pub fn named(world: World, name: &str) -> Option<Self> {
                match (world, name) {
                    $((World::$world, $name) => Some(Self::$variant(Default::default())),)+
                    _ => None,
                }
            }

            /// The name used in scenes.
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $name,)+
                    Self::Custom(brain) => brain.blueprint().name(),
                }
            }

            /// The world whose motor it drives.
            pub fn world(&self) -> World {
                match self {
                    $(Self::$variant(_) => World::$world,)+
                    Self::Custom(brain) => brain.blueprint().world(),
                }
            }

            /// The name of its state.
            pub fn state(&self) -> &'static str {
                match self {
                    $(Self::$variant(brain) => brain.state().name(),)+
                    Self::Custom(brain) => brain.state(),
                }
            }

            /// Its states and transitions.
            pub fn diagram(&self) -> Diagram {
                match self {
                    $(Self::$variant(brain) => brain.diagram(),)+
                    Self::Custom(brain) => brain.blueprint().diagram(),
                }
            }

            #[inline(always)]
            pub(in crate::sim) fn for_each_change(&self, visit: impl FnMut(Change<&'static str, &'static str>)) {
                match self {
                    $(Self::$variant(brain) => brain.changes().map(Change::named).for_each(visit),)+
                    Self::Custom(brain) => brain.changes().for_each(visit),
                }
            }

            pub(in crate::sim) fn state_number(&self, name: &str) -> Option<usize> {
                match self {
                    $(Self::$variant(brain) => brain.state_number(name),)+
                    Self::Custom(_) => None,
                }
            }

            /// Becomes a copy of another, in its own memory if they are of one kind.
            pub(in crate::sim) fn copy(&mut self, other: &Self) {
                match (self, other) {
                    $((Self::$variant(brain), Self::$variant(other)) => brain.clone_from(other),)+
                    (brain, _) => *brain = other.clone(),
                }
            }

            /// Keeps it in the state of this number, or with `None` lets it run.
            pub(in crate::sim) fn hold(&mut self, state: Option<usize>) {
                match self {
                    $(Self::$variant(brain) => brain.hold(state),)+
                    Self::Custom(_) => {}
                }
            }

            /// Whether it has done what it was held to do.
            pub(in crate::sim) fn is_finished(&self) -> bool {
                self.driver().is_finished().unwrap_or_else(|| match self {
                    $(Self::$variant(brain) => brain.would_leave(),)+
                    Self::Custom(_) => false,
                })
            }

            pub(in crate::sim) fn save(&self, out: &mut Vec<u8>) {
                matches!(self, Self::Custom(_)).save(out);
                match self {
                    $(Self::$variant(brain) => {
                        World::$world.save(out);
                        save_bytes($name.as_bytes(), out);
                        brain.save(out);
                    })+
                    Self::Custom(brain) => brain.save(out),
                }
            }

            pub(in crate::sim) fn load_built_in(input: &mut &[u8]) -> Option<Self> {
                let (false, world) = Stored::load(input)? else { return None };
                match (world, str::from_utf8(load_bytes(input)?).ok()?) {
                    $((World::$world, $name) => Stored::load(input).map(Self::$variant),)+
                    _ => None,
                }
            }

            /// As [`Driver::drive`]. Each brain's situation is put together where that takes it from, and never copied.
            #[inline(always)]
            pub(in crate::sim) fn drive(&mut self, mut turn: Turn<'_>) -> Intent {
                match self {
                    $(Self::$variant(brain) => brain.drive(turn.reborrow()),)+
                    Self::Custom(brain) => brain.drive(turn.reborrow()),
                }
            }

            /// As [`Driver::gazes`], with no call.
            #[inline]
            pub(in crate::sim) fn gazes(&self) -> bool {
                match self {
                    $(Self::$variant(brain) => brain.gazes(),)+
                    Self::Custom(brain) => brain.gazes(),
                }
            }

            #[inline]
            pub(in crate::sim) fn driver(&self) -> &dyn Driver {
                match self {
                    $(Self::$variant(brain) => &**brain,)+
                    Self::Custom(brain) => &**brain,
                }
            }

            #[inline]
            pub(in crate::sim) fn driver_mut(&mut self) -> &mut dyn Driver {
                match self {
                    $(Self::$variant(brain) => &mut **brain,)+
                    Self::Custom(brain) => &mut **brain,
                }
            }
        }

        impl Params for Brain {
            fn list(&self) -> Vec<Param> {
                match self {
                    $(Self::$variant(brain) => brain.params.list(),)+
                    Self::Custom(brain) => brain.list(),
                }
            }

            fn set(&mut self, key: &str, value: ParamValue) -> Result<(), Error> {
                match self {
                    $(Self::$variant(brain) => brain.params.set(key, value),)+
                    Self::Custom(brain) => brain.set(key, value),
                }
            }

            fn validate(&self) -> Result<(), Error> {
                match self {
                    $(Self::$variant(brain) => brain.params.validate(),)+
                    Self::Custom(_) => Ok(()),
                }
            }
        }
    };
}
pub(super) use brains;

//! The kitchen, the servers, money, and guests who change through the evening.
